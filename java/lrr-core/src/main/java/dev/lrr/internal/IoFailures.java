package dev.lrr.internal;

import dev.lrr.LrrException;
import java.io.EOFException;
import java.io.IOException;

/** What is done to a failure on its way to the caller. */
public final class IoFailures {
  private IoFailures() {}

  /** Closes what was opened before {@code failure}, without hiding that. */
  public static void closeAfter(Throwable failure, AutoCloseable opened) {
    try {
      opened.close();
    } catch (Exception closeFailure) {
      if (!closeFailure.equals(failure)) {
        failure.addSuppressed(closeFailure);
      }
    }
  }

  /**
   * A failure of the same type that names the file and offset, as those of codecs do not. A type
   * that cannot be rebuilt gets them as a suppressed exception.
   */
  public static IOException locate(IOException failure, Object file, long offset) {
    if (failure instanceof LrrException || failure.getCause() instanceof LrrException) {
      return failure;
    }
    String place = Quoting.escape(file) + ": offset " + offset;
    String message = place + ": " + failure.getMessage();
    if (failure.getClass() == IOException.class) {
      return new IOException(message, failure);
    }
    if (failure.getClass() == EOFException.class) {
      return (IOException) new EOFException(message).initCause(failure);
    }
    failure.addSuppressed(new IOException(place));
    return failure;
  }
}
