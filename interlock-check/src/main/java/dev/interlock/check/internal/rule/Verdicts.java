package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.program.Suppressions;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the rules have found, less what the source suppresses. */
public final class Verdicts {
  private static final Pattern LAMBDA = Pattern.compile("lambda\\$(.+)\\$\\d+");

  private final Suppressions suppressions;
  private final Set<Finding> findings = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();

  Verdicts(Suppressions suppressions) {
    this.suppressions = suppressions;
  }

  /** Returns the findings, in an order that does not depend on the order of the search. */
  List<Finding> findings() {
    List<Finding> sorted = new ArrayList<>(findings);
    sorted.sort(Comparator.comparing(Finding::kind)
        .thenComparing(finding -> finding.locations().get(0).className())
        .thenComparingInt(finding -> finding.locations().get(0).line())
        .thenComparing(Finding::summary));
    return sorted;
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  void report(Kind kind, String summary, String advice, List<Site> sites) {
    report(kind, summary, advice, sites, List.of());
  }

  void report(Kind kind, String summary, String advice, List<Site> sites, List<Participant> paths) {
    if (sites.stream().noneMatch(site -> suppressions.hides(kind, site))) {
      findings.add(new Finding(kind, Status.PREDICTED, summary, advice, paths, locations(sites)));
    }
  }

  void note(Kind kind, Site site, String text) {
    if (!suppressions.hides(kind, site)) {
      note(kind.id() + ": " + text + " at " + site.location());
    }
  }

  void note(String text) {
    notes.add(text);
  }

  static List<Location> locations(List<Site> sites) {
    return sites.stream().map(Site::location).distinct().toList();
  }

  /** Returns the class and the method of a site as the source has them, such as {@code A.b}. */
  public static String method(Site site) {
    Member method = site.method().member();
    Matcher lambda = LAMBDA.matcher(method.name());
    return Member.simpleName(method.owner()) + "."
        + (lambda.matches() ? lambda.group(1) : method.name());
  }
}
