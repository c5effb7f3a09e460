package dev.interlock.diagnosis.internal.baseline;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Location;
import dev.interlock.finding.Status;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What stays the same about a finding when the code around it is edited. */
public final class Fingerprint {
  /** The counters in the names of lambdas and anonymous classes, and a hidden class's address. */
  private static final Pattern GENERATED = Pattern.compile("(\\$lambda)?[$-]\\d+|/0x\\p{XDigit}+");

  private static final Pattern SEPARATOR = Pattern.compile("[\\h\\v\\p{Cc}#]");
  private static final Pattern JDK = Pattern.compile("(java|jdk|sun)\\.");

  private Fingerprint() {}

  /**
   * Returns the kind, whether it occurred, and the methods involved, on one line. Lines, thread
   * names and the JDK's own frames are left out, since they differ from run to run.
   */
  public static String of(Finding finding) {
    List<Location> own = finding.locations().stream()
        .filter(location -> !JDK.matcher(location.className()).lookingAt())
        .toList();
    List<String> methods = (own.isEmpty() ? finding.locations() : own)
        .stream().map(Fingerprint::method).toList();
    Status status = finding.status() == Status.OCCURRED ? Status.OCCURRED : Status.PREDICTED;
    return of(finding.kind().id(), status.id(), methods);
  }

  static String of(String kind, String status, Collection<String> methods) {
    return (kind + " " + status + " " + String.join(" ", new TreeSet<>(methods))).strip();
  }

  private static String method(Location location) {
    String name = location.className() + "." + location.method();
    return SEPARATOR.matcher(GENERATED.matcher(name).replaceAll("\\$")).replaceAll("_");
  }
}
