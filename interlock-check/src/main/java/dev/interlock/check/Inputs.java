package dev.interlock.check;

import dev.interlock.check.internal.input.ClassFile.Role;
import dev.interlock.check.internal.input.ClassFiles;
import dev.interlock.check.internal.program.Model;
import dev.interlock.check.internal.program.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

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

  /**
   * Reads the classes and works on them while their files are open.
   *
   * @param work is also given a sentence for each archive that could not be read
   */
  <T> T read(BiFunction<Model, List<String>, T> work) throws IOException {
    try (ClassFiles files = new ClassFiles()) {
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
        // As on any class path, an entry may be absent; the classes that are then missing get
        // named.
        if (Files.exists(path)) {
          files.add(path, Role.LIBRARY);
        }
      }
      Model model = Model.of(new Program(files.found()));
      return work.apply(model, new ArrayList<>(files.unreadable()));
    }
  }
}
