package dev.interlock.diagnosis.internal.snapshot;

/**
 * What a thread waits for.
 *
 * @param resource the thing
 * @param mode how it wants it
 * @param timed whether it gives up by itself
 */
public record Wait(Resource resource, Mode mode, boolean timed) {
  /** Creates an exclusive wait. */
  public Wait(Resource resource, boolean timed) {
    this(resource, Mode.EXCLUSIVE, timed);
  }
}
