package dev.interlock.examples.store;

/**
 * A tenant's text, named by its timestamp.
 *
 * @param parent the timestamp of the tenant's note that this one follows, or {@link #NONE}
 */
public record Note(long timestamp, String tenant, long parent, String text) {
  /** The timestamp of no note. */
  public static final long NONE = 0;
}
