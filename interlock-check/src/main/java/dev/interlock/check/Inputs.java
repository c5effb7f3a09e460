package dev.interlock.check;

import dev.interlock.check.internal.input.ClassFile.Role;
import dev.interlock.check.internal.input.ClassFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The class folders and jars of one run.
 *
 * @param classes those to check; each must hold a class
 * @param classPath their dependencies, which calls are followed into
 * @param tests test classes, of which only the names that they arm are checked
 */
public record Inputs(List<Path> classes, List<Path> classPath, List<Path> tests) {
  /** Creates inputs with copies of the lists. */
  public Inputs {
    classes = List.copyOf(classes);
    classPath = List.copyOf(classPath);
    tests = List.copyOf(tests);
  }

  /** Returns inputs with no class path and no tests. */
  public static Inputs of(Path... classes) {
    return new Inputs(List.of(classes), List.of(), List.of());
  }

  /** Adds every path, in its role. */
  void addTo(ClassFiles files) throws IOException {
    for (Path path : classes.stream().distinct().toList()) {
      if (files.add(path, Role.CHECKED) == 0) {
        throw new IOException(
            files.unreadable().isEmpty()
                ? path + " holds no classes; give the compiler's output or a jar"
                : files.unreadable().get(0));
      }
    }
    for (Path path : tests) {
      files.add(path, Role.TEST);
    }
    for (Path path : classPath) {
      // As on any class path, an entry may be absent. The classes that are then missing get named.
      if (Files.exists(path)) {
        files.add(path, Role.LIBRARY);
      }
    }
  }
}
