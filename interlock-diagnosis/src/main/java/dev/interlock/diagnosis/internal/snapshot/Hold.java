package dev.interlock.diagnosis.internal.snapshot;

import dev.interlock.finding.Location;
import org.jspecify.annotations.Nullable;

/**
 * Something that a thread holds.
 *
 * @param resource the thing
 * @param mode how it holds it
 * @param site where it took it, if known
 */
public record Hold(Resource resource, Mode mode, @Nullable Location site) {
  /** Creates an exclusive hold whose site is unknown. */
  public Hold(Resource resource) {
    this(resource, Mode.EXCLUSIVE, null);
  }
}
