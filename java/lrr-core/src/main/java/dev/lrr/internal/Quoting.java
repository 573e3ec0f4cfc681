package dev.lrr.internal;

import java.util.regex.Pattern;

/** Keeps a user's text, such as a path, as text in a message or a log line. */
public final class Quoting {
  private static final Pattern PASSWORD = Pattern.compile("^([^/]*//[^/:@]*):[^/]*@");

  private Quoting() {}

  /** The text without a URI's password, and unable to end the line or to start a lookup. */
  public static String escape(Object text) {
    String shown = PASSWORD.matcher(String.valueOf(text)).replaceFirst("$1@");
    StringBuilder escaped = new StringBuilder(shown.length());
    for (int at = 0; at < shown.length(); at++) {
      char next = shown.charAt(at);
      if (isInvisible(next) || shown.startsWith("${", at)) {
        escaped.append(String.format("\\u%04x", (int) next));
      } else {
        escaped.append(next);
      }
    }
    return escaped.toString();
  }

  /** As {@link #escape}, in quotes that the text cannot end. */
  public static String quote(Object text) {
    return '"' + escape(String.valueOf(text).replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  private static boolean isInvisible(char character) {
    int type = Character.getType(character);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }
}
