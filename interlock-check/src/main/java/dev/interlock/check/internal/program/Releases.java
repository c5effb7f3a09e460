package dev.interlock.check.internal.program;

import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.input.ClassFile;
import dev.interlock.check.internal.input.ClassFile.Role;
import dev.interlock.check.internal.input.ClassFiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A multi-release jar is one program for each release. Most differ only in how they use the JDK,
 * and are not worth a check of their own.
 */
public final class Releases {
  private Releases() {}

  /**
   * Returns the files of each earlier release that may lock otherwise than {@code latest} does.
   * Tests are left out, since they are written for one release.
   *
   * @param unreadable is told of each class of those releases that cannot be read
   */
  public static List<List<ClassFile>> thatDiffer(
      ClassFiles files, Program latest, Consumer<String> unreadable) {
    List<List<ClassFile>> releases = new ArrayList<>();
    Set<ClassFile> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    latest.indexed().forEach(type -> seen.add(type.file()));
    for (int release : files.releases()) {
      List<ClassFile> older = files.before(release).stream()
          .filter(file -> file.role() != Role.TEST)
          .toList();
      Program own = new Program(older.stream()
          .filter(file -> file.role() == Role.CHECKED && seen.add(file))
          .toList());
      own.unreadable().forEach(unreadable);
      if (own.indexed().stream().anyMatch(type -> mayLockOtherwise(type, latest))) {
        releases.add(older);
      }
    }
    return releases;
  }

  private static boolean mayLockOtherwise(ClassInfo older, Program latest) {
    ClassInfo newer = latest.find(older.name());
    return newer == null
        || older.mentionsInterlock()
        || steps(older).anyMatch(Jdk::acquires)
        || !usesOfOthers(newer).containsAll(usesOfOthers(older));
  }

  private static Set<Member> usesOfOthers(ClassInfo type) {
    return steps(type)
        .map(Step::member)
        .filter(member -> !member.owner().isEmpty()
            && !member.owner().equals(type.name())
            && !member.owner().startsWith("java/"))
        .collect(Collectors.toSet());
  }

  private static Stream<Step> steps(ClassInfo type) {
    return type.methods().stream().flatMap(method -> method.steps().stream());
  }
}
