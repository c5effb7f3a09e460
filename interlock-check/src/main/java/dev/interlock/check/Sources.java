package dev.interlock.check;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Location;
import dev.interlock.internal.Text;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Where a project keeps its sources, so that a finding can point at a file.
 *
 * @param base the folder that paths in SARIF are relative to, usually the repository's root
 * @param roots the folders at which packages start, such as {@code src/main/java}
 */
public record Sources(Path base, List<Path> roots) {
  /** Creates sources with a copy of the list. */
  public Sources {
    base = base.toAbsolutePath().normalize();
    roots = List.copyOf(roots);
  }

  /** Returns {@code file:line: kind: summary}, as compilers print it, if the file can be found. */
  public Optional<String> line(Finding finding) {
    Location place = primary(finding);
    return find(place)
        .map(file -> Text.printable(file + ":" + Math.max(place.line(), 1) + ": "
            + finding.kind().id() + ": " + finding.summary()));
  }

  /** Returns the first location that is in the project's own sources, or else the first. */
  Location primary(Finding finding) {
    return finding.locations().stream()
        .filter(location -> find(location).isPresent())
        .findFirst()
        .orElse(finding.locations().get(0));
  }

  /** Returns the file's path from the base, or, if it is not found, from its source root. */
  String relativePath(Location location) {
    return find(location)
        .filter(file -> file.startsWith(base))
        .map(file -> base.relativize(file).toString().replace('\\', '/'))
        .orElse(inPackage(location));
  }

  private Optional<Path> find(Location location) {
    try {
      return roots.stream()
          .map(root -> base.resolve(root).resolve(inPackage(location)).normalize())
          .filter(Files::isRegularFile)
          .findFirst();
    } catch (InvalidPathException unnameable) {
      return Optional.empty();
    }
  }

  /** Without debug information, the file is taken to be named after the outermost class. */
  private static String inPackage(Location location) {
    String name = location.className().replace('.', '/');
    int start = name.lastIndexOf('/') + 1;
    int nested = name.indexOf('$', start + 1);
    return location.file() != null
        ? name.substring(0, start) + location.file()
        : (nested < 0 ? name : name.substring(0, nested)) + ".java";
  }
}
