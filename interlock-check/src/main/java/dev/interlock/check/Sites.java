package dev.interlock.check;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.effect.Takes;
import dev.interlock.check.internal.input.ClassFiles;
import dev.interlock.check.internal.program.DeclaredLock;
import dev.interlock.check.internal.program.Model;
import dev.interlock.check.internal.program.Points;
import dev.interlock.check.internal.program.Points.Point;
import dev.interlock.check.internal.program.Program;
import dev.interlock.check.internal.rule.Verdicts;
import dev.interlock.finding.Location;
import dev.interlock.internal.AtomicFile;
import dev.interlock.internal.Text;
import dev.interlock.internal.point.Catalog;
import dev.interlock.internal.point.PointNames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The points and the locks of a program, as a Markdown table and as the catalog of point names. */
public final class Sites {
  private static final String POINTS_HEAD =
      "| Point | Kind | Declared in | Reached in | Armed by |\n|---|---|---|---|---|\n";
  private static final String LOCKS_HEAD =
      "| Lock | Rank | Type | Created in | Taken in |\n|---|---|---|---|---|\n";

  private final List<Point> points;
  private final List<Lock> locks;
  private final boolean everyPointIsNamed;

  private record Lock(DeclaredLock declared, List<Site> created, List<Site> taken) {
    /** Returns its rank from one, or, if it has none, a number that sorts it last. */
    int rank() {
      return declared.ranking() == null
          ? Integer.MAX_VALUE
          : declared.ranking().rank(declared.name()) + 1;
    }

    String type() {
      return (declared.readWrite() ? "RwLock" : "Mutex")
          + (declared.brief() ? ", brief" : "")
          + (declared.reentrant() ? ", re-entrant" : "");
    }
  }

  private Sites(Model model) {
    Points index = new Points(model);
    points = index.all().stream()
        .filter(point -> point.declared().stream().anyMatch(Sites::isChecked))
        .toList();
    everyPointIsNamed = index.unnamed().stream().noneMatch(Sites::isChecked);
    locks = locks(model);
  }

  /**
   * Lists the sites of the checked classes.
   *
   * @throws IOException if a path or a class cannot be read, since the list would be incomplete
   */
  public static Sites of(Inputs inputs) throws IOException {
    try (ClassFiles files = new ClassFiles()) {
      inputs.addTo(files);
      Program program = new Program(files.found());
      List<String> unreadable = new ArrayList<>(files.unreadable());
      unreadable.addAll(program.unreadable());
      if (!unreadable.isEmpty()) {
        throw new IOException(unreadable.get(0));
      }
      return new Sites(Model.of(program));
    }
  }

  private static List<Lock> locks(Model model) {
    Map<String, Lock> byName = new TreeMap<>();
    for (Method method : model.program().checkedMethods()) {
      for (Step step : method.steps()) {
        DeclaredLock lock = step.isCall() && Api.isLock(step.member().type())
            ? model.declarations().of(model.paths().plain(step.result()))
            : null;
        if (lock != null && lock.sites().contains(step.site())) {
          row(byName, lock).created.add(step.site());
        }
      }
    }
    new Takes(model).ofInterlock().forEach((step, take) -> {
      if (take.id() instanceof DeclaredLock lock && isChecked(step.site())) {
        row(byName, lock).taken.add(step.site());
      }
    });
    return byName.values().stream().sorted(Comparator.comparingInt(Lock::rank)).toList();
  }

  private static Lock row(Map<String, Lock> byName, DeclaredLock lock) {
    return byName.computeIfAbsent(
        lock.name() + "\0" + lock.ranking(),
        key -> new Lock(lock, new ArrayList<>(), new ArrayList<>()));
  }

  private static boolean isChecked(Site site) {
    return site.method().owner().isChecked();
  }

  /** Returns both tables, with the file and the line of each site. */
  public String table() {
    return table(true);
  }

  private String table(boolean lines) {
    StringBuilder out = new StringBuilder(POINTS_HEAD);
    for (Point point : points) {
      out.append(row(
          code(point.name().text()),
          point.name().kind(),
          cell(point.declared(), lines),
          cell(point.reached(), lines),
          cell(point.armed(), lines)));
    }
    out.append('\n').append(LOCKS_HEAD);
    for (Lock lock : locks) {
      out.append(row(
          code(lock.declared.name()),
          lock.declared.ranking() == null ? "-" : Integer.toString(lock.rank()),
          lock.type(),
          cell(lock.created, lines),
          cell(lock.taken, lines)));
    }
    return out.toString();
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String cell(List<Site> sites, boolean lines) {
    Map<String, Site> firstOfMethod = new TreeMap<>();
    sites.forEach(site -> firstOfMethod.putIfAbsent(name(site), site));
    return sites.isEmpty()
        ? "-"
        : firstOfMethod.entrySet().stream()
            .map(entry ->
                code(entry.getKey()) + (lines ? position(entry.getValue().location()) : ""))
            .collect(Collectors.joining(", "));
  }

  private static String name(Site site) {
    return Verdicts.method(site).replaceAll("\\$\\d+|\\.(<(cl)?init>|new|static)$", "");
  }

  private static String position(Location place) {
    return place.file() == null || place.line() == 0
        ? ""
        : " (" + Text.printable(place.file()).replaceAll("[|()]", "_") + ":" + place.line() + ")";
  }

  private static String code(String text) {
    return "`" + Text.printable(text).replace("|", "\\|").replace('`', '\'') + "`";
  }

  /**
   * Compares a Markdown copy of the tables with the code. Other text, the padding of cells, and
   * line numbers do not count.
   *
   * @return the rows to add, each after {@code +}, and those to remove, after {@code -}
   */
  public List<String> differences(Path markdown) throws IOException {
    Set<String> wanted = new TreeSet<>(new SitesDocument(table(false)).rows());
    Set<String> found = new TreeSet<>(SitesDocument.read(markdown).rows());
    List<String> differences = new ArrayList<>();
    found.stream().filter(row -> !wanted.contains(row)).forEach(row -> differences.add("- " + row));
    wanted.stream().filter(row -> !found.contains(row)).forEach(row -> differences.add("+ " + row));
    return differences;
  }

  /** Writes the tables, without line numbers, into a Markdown file, and keeps its other text. */
  public void update(Path markdown) throws IOException {
    SitesDocument document =
        Files.exists(markdown) ? SitesDocument.read(markdown) : new SitesDocument("");
    byte[] text = document.withTables(table(false)).getBytes(StandardCharsets.UTF_8);
    AtomicFile.replace(markdown, out -> out.write(text));
  }

  /**
   * Writes the catalog of point names under a class folder, by which a mistyped name fails as soon
   * as it is armed. Without points, or with one whose name is not a constant, there is no catalog.
   *
   * @return how many names it lists
   */
  public int writeCatalog(Path classFolder) throws IOException {
    Path file = classFolder.resolve(Catalog.RESOURCE);
    List<String> lines = points.stream()
        .map(Point::name)
        .filter(name -> PointNames.problem(name.text()) == null)
        .map(name -> (name.isFailpoint() ? "failpoint " : "yield ") + name.text() + "\n")
        .toList();
    if (lines.isEmpty() || !everyPointIsNamed) {
      Files.deleteIfExists(file);
      return 0;
    }
    Files.createDirectories(file.getParent());
    Files.writeString(file, Catalog.HEADER + "\n" + String.join("", lines));
    return lines.size();
  }
}
