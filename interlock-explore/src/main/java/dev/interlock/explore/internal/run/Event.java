package dev.interlock.explore.internal.run;

import dev.interlock.finding.Location;
import dev.interlock.internal.Text;
import org.jspecify.annotations.Nullable;

/**
 * Something that a scenario did, which a deterministic one does again under the same choices.
 *
 * @param detail tells apart what the words do not, such as the classes of two tasks
 * @param site null unless the run records sites
 */
public record Event(
    String verb, String name, int detail, @Nullable Location site) {
  /** Returns whether the two are the same, whether or not both have their sites. */
  public boolean isSameAs(Event other) {
    return verb.equals(other.verb) && name.equals(other.name) && detail == other.detail;
  }

  @Override
  public String toString() {
    return Text.printable(verb + " " + name).strip() + UserCode.at(site);
  }
}
