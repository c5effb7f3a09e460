package dev.interlock.internal.bridge;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A finding as nested lists of strings and numbers, which two copies of this library can share. The
 * layout is part of {@link AgentLink#VERSION}.
 */
public final class PlainFinding {
  private PlainFinding() {}

  /** Returns the plain form. */
  static List<?> flatten(Finding finding) {
    return List.of(
        finding.kind().name(),
        finding.status().name(),
        finding.summary(),
        finding.advice(),
        finding.threads().stream().map(PlainFinding::flatten).toList(),
        flatten(finding.locations()),
        finding.bystanders());
  }

  private static List<?> flatten(Participant thread) {
    return Arrays.asList(
        thread.name(),
        thread.id(),
        thread.holds().stream().map(PlainFinding::flatten).toList(),
        thread.wants(),
        flatten(thread.stack()));
  }

  private static List<?> flatten(Participant.Held held) {
    return List.of(held.what(), flatten(held.site() == null ? List.of() : List.of(held.site())));
  }

  private static List<?> flatten(List<Location> places) {
    return places.stream()
        .map(at -> Arrays.<Object>asList(at.className(), at.method(), at.file(), at.line()))
        .toList();
  }

  /** Undoes {@link #flatten}. */
  public static Finding restore(List<?> plain) {
    return new Finding(
        Kind.valueOf((String) plain.get(0)),
        Status.valueOf((String) plain.get(1)),
        (String) plain.get(2),
        (String) plain.get(3),
        each(plain.get(4), PlainFinding::thread),
        each(plain.get(5), PlainFinding::location),
        ((List<?>) plain.get(6)).stream().map(String.class::cast).toList());
  }

  private static Participant thread(List<?> plain) {
    return new Participant(
        (String) plain.get(0),
        (Long) plain.get(1),
        each(plain.get(2), held -> new Participant.Held((String) held.get(0), site(held))),
        (String) plain.get(3),
        each(plain.get(4), PlainFinding::location));
  }

  private static @Nullable Location site(List<?> held) {
    return each(held.get(1), PlainFinding::location).stream().findFirst().orElse(null);
  }

  private static Location location(List<?> plain) {
    return new Location(
        (String) plain.get(0), (String) plain.get(1), (String) plain.get(2), (Integer)
            plain.get(3));
  }

  private static <T> List<T> each(Object lists, Function<List<?>, T> restore) {
    return ((List<?>) lists).stream().map(item -> restore.apply((List<?>) item)).toList();
  }
}
