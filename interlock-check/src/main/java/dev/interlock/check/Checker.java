package dev.interlock.check;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.input.ClassFile;
import dev.interlock.check.internal.input.ClassFiles;
import dev.interlock.check.internal.program.Model;
import dev.interlock.check.internal.program.Program;
import dev.interlock.check.internal.program.Releases;
import dev.interlock.check.internal.rule.Rules;
import dev.interlock.diagnosis.internal.baseline.Fingerprint;
import dev.interlock.diagnosis.report.Report;
import dev.interlock.finding.Finding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Applies the locking rules to bytecode. It loads and runs none of the classes that it checks. */
public final class Checker {
  private static final int NAMED_PER_LIBRARY = 3;

  private Checker() {}

  /**
   * What a run found.
   *
   * @param report the findings, the notes, and what was not covered
   * @param unreadable a sentence for each class that could not be read. Unless this is empty, a
   *     report without findings is no pass.
   */
  public record Result(Report report, List<String> unreadable) {}

  /**
   * Checks the classes.
   *
   * @param strictPackages packages, each with those below it, where a JDK lock is a finding even if
   *     they use no Interlock lock yet
   * @throws IOException if a path is absent, unreadable or holds no classes; the message says which
   */
  public static Result check(Inputs inputs, Collection<String> strictPackages) throws IOException {
    try (ClassFiles files = new ClassFiles()) {
      inputs.addTo(files);
      Program program = new Program(files.before(Integer.MAX_VALUE));
      Report.Builder report = apply(program, strictPackages);
      Set<String> unreadable = new LinkedHashSet<>(files.unreadable());
      unreadable.addAll(program.unreadable());
      List<Finding> findings = new ArrayList<>(report.build().findings());
      for (List<ClassFile> release : Releases.thatDiffer(files, program, unreadable::add)) {
        addNew(apply(new Program(release), strictPackages).build().findings(), findings);
      }
      unreadable.forEach(report::notCovered);
      missing(program.missing()).forEach(report::notCovered);
      return new Result(report.build().withFindings(findings), List.copyOf(unreadable));
    }
  }

  private static Report.Builder apply(Program program, Collection<String> strictPackages) {
    long count = program.indexed().stream().filter(ClassInfo::isChecked).count();
    Report.Builder report = Report.builder(count + (count == 1 ? " class" : " classes"));
    Rules.apply(Model.of(program), strictPackages, report);
    return report;
  }

  /** Leaves out what another release has too, although on other lines. */
  private static void addNew(List<Finding> found, List<Finding> all) {
    Set<String> known = all.stream().map(Checker::identity).collect(Collectors.toSet());
    found.stream().filter(finding -> !known.contains(identity(finding))).forEach(all::add);
  }

  private static String identity(Finding finding) {
    return Fingerprint.of(finding) + finding.summary();
  }

  /** Words the missing classes, grouped by the first two parts of their package. */
  private static List<String> missing(Collection<String> classes) {
    Map<String, List<String>> byLibrary = new TreeMap<>();
    for (String name : classes) {
      if (!name.startsWith(Api.ROOT)) {
        List<String> parts = List.of(name.split("/", -1));
        String library = String.join(".", parts.subList(0, Math.min(2, parts.size() - 1)));
        byLibrary.computeIfAbsent(library, key -> new ArrayList<>()).add(name.replace('/', '.'));
      }
    }
    return byLibrary.values().stream()
        .map(names -> "Missing from the class path, so calls into them are not followed: "
            + names.stream().limit(NAMED_PER_LIBRARY).collect(Collectors.joining(", "))
            + (names.size() > NAMED_PER_LIBRARY
                ? " and " + (names.size() - NAMED_PER_LIBRARY) + " more"
                : ""))
        .toList();
  }
}
