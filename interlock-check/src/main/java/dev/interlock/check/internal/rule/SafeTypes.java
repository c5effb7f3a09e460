package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.program.Model;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Knows the values that need no lock once they have been handed out. */
final class SafeTypes {
  private static final int MAX_FIELD_DEPTH = 3;
  private static final List<String> SAFE_PACKAGES =
      List.of("java/time/", "java/math/", "java/util/concurrent/", Api.ROOT + "lock/");
  private static final Set<String> SAFE_CLASSES = Set.of(
      ("java/lang/String java/lang/Boolean java/lang/Character java/lang/Byte java/lang/Short"
              + " java/lang/Integer java/lang/Long java/lang/Float java/lang/Double java/lang/Number"
              + " java/lang/Enum java/lang/Record java/lang/Class java/util/UUID java/util/Locale"
              + " java/util/Optional java/net/URI java/nio/file/Path")
          .split(" "));

  private final Model model;

  SafeTypes(Model model) {
    this.model = model;
  }

  /**
   * Returns whether a type is immutable or made for several threads; one that is missing may be.
   */
  boolean isSafe(String name) {
    return isSafe(name, 0);
  }

  private boolean isSafe(String name, int depth) {
    if (name.isEmpty() || name.startsWith("[")) {
      return false;
    }
    ClassInfo type = model.program().find(name);
    if (type == null
        || SAFE_PACKAGES.stream().anyMatch(name::startsWith)
        || name.contains("/Immutable")
        || model.program().ancestors(name).stream().anyMatch(SAFE_CLASSES::contains)) {
      return true;
    }
    return model.program().hasCode(name)
        && !type.is(Opcodes.ACC_INTERFACE | Opcodes.ACC_ABSTRACT)
        && depth < MAX_FIELD_DEPTH
        && hasOnlySafeFields(type, depth);
  }

  /** A class with no fields stands for state that is kept elsewhere. */
  private boolean hasOnlySafeFields(ClassInfo type, int depth) {
    List<ClassInfo.FieldInfo> fields = type.fields().values().stream()
        .filter(field -> !field.is(Opcodes.ACC_STATIC))
        .toList();
    return Jdk.OBJECT.equals(type.superName())
        && !fields.isEmpty()
        && fields.stream().allMatch(field -> {
          Type fieldType = Type.getType(field.descriptor());
          return field.is(Opcodes.ACC_FINAL)
              && (fieldType.getSort() < Type.ARRAY
                  || isSafe(fieldType.getInternalName(), depth + 1));
        });
  }
}
