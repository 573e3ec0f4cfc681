package dev.lrr.compat;

import java.util.Objects;

/** Assertions that need nothing beyond Java 8. */
public final class Expect {
  private Expect() {}

  public static void equal(String what, Object expected, Object actual) {
    if (!Objects.equals(expected, actual)) {
      throw new AssertionError(what + ": expected " + expected + " but got " + actual);
    }
    System.out.println("ok: " + what);
  }

  public static void that(String what, boolean holds) {
    equal(what, true, holds);
  }
}
