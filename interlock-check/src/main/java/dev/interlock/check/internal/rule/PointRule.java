package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.input.ClassFile.Role;
import dev.interlock.check.internal.program.Model;
import dev.interlock.check.internal.program.Points;
import dev.interlock.check.internal.program.Points.Point;
import dev.interlock.finding.Kind;
import dev.interlock.internal.Text;
import dev.interlock.internal.point.PointNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks the names of yield points and failpoints, where they are declared and where armed. */
final class PointRule {
  /** Each suggestion compares a name with all the others. */
  private static final int MAX_SUGGESTIONS = 50;

  private final Model model;
  private final Verdicts verdicts;
  private int suggestions;

  PointRule(Model model, Verdicts verdicts) {
    this.model = model;
    this.verdicts = verdicts;
  }

  void judge() {
    Points points = new Points(model);
    for (Site site : points.unnamed()) {
      if (isChecked(site)) {
        verdicts.report(
            Kind.POINT_NAME,
            "The name of a point in " + Verdicts.method(site) + " is not a constant.",
            "Write the name out, so that it can be searched for, listed and checked.",
            List.of(site));
      }
    }
    List<Point> all = points.all();
    for (Point point : all) {
      if (point.declared().isEmpty() && !points.isInjected(point.name())) {
        unknown(point, all);
      } else if (point.declared().stream().anyMatch(PointRule::isChecked)) {
        declared(point);
      }
    }
  }

  private void declared(Point point) {
    String problem = PointNames.problem(point.name().text());
    List<Site> sites = distinct(point.declared());
    if (problem != null) {
      verdicts.report(
          Kind.POINT_NAME, problem, "Rename it, as in store::commit::after_write.", sites);
    } else if (sites.size() > 1) {
      verdicts.report(
          Kind.POINT_NAME,
          "The " + describe(point) + " is declared " + sites.size() + " times.",
          "Give each site a name of its own, or share one constant.",
          sites);
    } else if (point.armed().isEmpty()) {
      verdicts.note(
          Kind.POINT_NAME, sites.get(0), "no test among the inputs arms the " + describe(point));
    }
  }

  /** Counts once what each constructor, or each release's copy of a class, repeats. */
  private List<Site> distinct(List<Site> declarations) {
    Map<String, ClassInfo> copies = new HashMap<>();
    Set<Member> fields = new HashSet<>();
    return declarations.stream()
        .filter(site -> site.method().owner().role() != Role.TEST)
        .filter(site -> {
          ClassInfo owner = site.method().owner();
          Member home = model.uses().home(site);
          return copies.computeIfAbsent(owner.name(), name -> owner) == owner
              && (home == null || fields.add(home));
        })
        .toList();
  }

  private void unknown(Point point, List<Point> all) {
    for (Site site : point.armed()) {
      if (site.method().owner().role() != Role.LIBRARY) {
        verdicts.report(
            Kind.POINT_NAME,
            Verdicts.method(site) + " arms the " + describe(point) + ", which does not exist.",
            suggestion(point, all),
            List.of(site));
      }
    }
  }

  private String suggestion(Point point, List<Point> all) {
    List<String> names = suggestions++ >= MAX_SUGGESTIONS
        ? List.of()
        : all.stream()
            .filter(other -> !other.declared().isEmpty()
                && other.name().isFailpoint() == point.name().isFailpoint())
            .map(other -> other.name().text())
            .toList();
    return names.isEmpty()
        ? "Correct the name, or add the classes that declare it to the class path."
        : "Did you mean "
            + Text.quoted(Text.nearest(point.name().text(), names, 1).get(0)) + "?";
  }

  private static String describe(Point point) {
    return point.name().kind() + " " + Text.quoted(point.name().text());
  }

  private static boolean isChecked(Site site) {
    return site.method().owner().isChecked();
  }
}
