package dev.interlock.internal;

/** Reads the system properties that turn something on. */
public final class Flags {
  private Flags() {}

  /** Returns whether the property is {@code true}, and warns if it is set but not to a boolean. */
  public static boolean isOn(String property) {
    String value = Text.trim(System.getProperty(property, "false"));
    boolean on = Boolean.parseBoolean(value);
    if (!on && !value.equalsIgnoreCase("false")) {
      Log.warn(property + " is " + Text.excerpt(value) + ", which leaves it off. Write -D"
          + property + "=true or =false.");
    }
    return on;
  }
}
