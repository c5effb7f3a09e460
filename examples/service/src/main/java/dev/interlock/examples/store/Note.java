package dev.interlock.examples.store;

/**
 * A tenant's text, named by its timestamp.
 *
 * @param parent the timestamp of the tenant's note that this one follows, or {@link #NO_PARENT}
 */
public record Note(long timestamp, String tenant, long parent, String text) {
  public static final long NO_PARENT = 0;
}
