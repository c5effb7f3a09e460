package dev.interlock.agent.internal.inject;

import dev.interlock.agent.internal.weave.CallRewrite;
import dev.interlock.internal.Text;
import dev.interlock.internal.point.InjectionFlag;
import dev.interlock.internal.point.InjectionTarget;
import dev.interlock.internal.point.InjectionTarget.Position;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds what a target means in bytecode and, where it means nothing, what would. */
final class Places {
  private static final int SUGGESTED = 8;

  private Places() {}

  static List<MethodNode> methodsOf(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return type.methods;
  }

  /** A bridge only calls the method of its own name, which would then count twice. */
  static boolean namesMethod(InjectionTarget target, int access, String name, String descriptor) {
    if (!name.equals(target.method()) || !hasOwnCode(access)) {
      return false;
    }
    String parameters = target.parameters();
    if (parameters == null) {
      return true;
    }
    String[] wanted = parameters.isEmpty() ? new String[0] : parameters.split(",", -1);
    Type[] actual = Type.getArgumentTypes(descriptor);
    boolean same = wanted.length == actual.length;
    for (int i = 0; same && i < actual.length; i++) {
      same = namesType(wanted[i], actual[i].getClassName());
    }
    return same;
  }

  private static boolean hasOwnCode(int access) {
    return (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE)) == 0;
  }

  private static boolean namesType(String written, String className) {
    return ("." + className.replace('$', '.')).endsWith("." + written.replace('$', '.'));
  }

  /**
   * Returns the instructions at which a target lies in a method that it names. Null stands for the
   * method's entry, where a synchronized method has just taken its monitor.
   */
  static List<@Nullable AbstractInsnNode> find(InjectionTarget target, MethodNode method) {
    List<@Nullable AbstractInsnNode> found = new ArrayList<>();
    Position position = target.position();
    boolean atLock = position == Position.LOCK || position == Position.AFTER_LOCK;
    if (position == Position.ENTRY || (atLock && isSynchronized(method))) {
      found.add(null);
    }
    for (AbstractInsnNode instruction : method.instructions) {
      int opcode = instruction.getOpcode();
      if ((position == Position.EXIT && opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN)
          || (position.isAtCall() && calls(instruction, target.callee()))
          || (atLock && takesLock(instruction))) {
        found.add(instruction);
      }
    }
    if (target.nth() > 0) {
      int end = Math.min(target.nth(), found.size());
      found = new ArrayList<>(found.subList(Math.min(target.nth() - 1, end), end));
    }
    if (position == Position.LOCK) {
      found.remove(null); // No code of a method runs before it has its own monitor.
    }
    return found;
  }

  private static boolean isSynchronized(MethodNode method) {
    return (method.access & Opcodes.ACC_SYNCHRONIZED) != 0;
  }

  private static boolean calls(AbstractInsnNode instruction, String callee) {
    int hash = callee.indexOf('#');
    return instruction instanceof MethodInsnNode call
        && !PointCode.isWoven(call)
        && call.name.equals(callee.substring(hash + 1))
        && (hash < 0 || namesType(callee.substring(0, hash), call.owner.replace('/', '.')));
  }

  private static boolean takesLock(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        ? CallRewrite.takesLock(call.owner, call.name, call.desc)
            && !call.name.equals("getConnection")
        : instruction.getOpcode() == Opcodes.MONITORENTER;
  }

  /** Returns null if the target matches in these methods, or else an error with near matches. */
  static @Nullable String problem(InjectionTarget target, List<MethodNode> methods) {
    List<MethodNode> named = new ArrayList<>();
    for (MethodNode method : methods) {
      if (namesMethod(target, method.access, method.name, method.desc)) {
        if (!find(target, method).isEmpty()) {
          return null;
        }
        named.add(method);
      }
    }
    return InjectionFlag.unmatched(target, reason(target, named), nearest(target, methods));
  }

  private static String reason(InjectionTarget target, List<MethodNode> named) {
    if (named.isEmpty()) {
      return "the class declares no such method with a body (for an inherited one, name the class"
          + " that has its code)";
    }
    return target.position() == Position.LOCK && isSynchronized(named.get(0))
        ? "a synchronized method has its monitor before it starts, so stop its caller with @call"
        : "the method has no such place";
  }

  private static List<String> nearest(InjectionTarget target, List<MethodNode> methods) {
    Set<String> candidates = new HashSet<>();
    for (MethodNode method : methods) {
      if (hasOwnCode(method.access)) {
        String name = method.name + (target.parameters() == null ? "" : parameters(method));
        for (String position : positions(target, method)) {
          candidates.add(name + position);
        }
      }
    }
    String prefix = target.className() + "#";
    List<String> nearest = new ArrayList<>();
    for (String place :
        Text.nearest(target.toString().substring(prefix.length()), candidates, SUGGESTED)) {
      nearest.add(prefix + place);
    }
    return nearest;
  }

  private static String parameters(MethodNode method) {
    StringJoiner names = new StringJoiner(",", "(", ")");
    for (Type type : Type.getArgumentTypes(method.desc)) {
      names.add(simple(type.getClassName()));
    }
    return names.toString();
  }

  /** Returns the positions that a method has, spelt as far as possible as the target is. */
  private static List<String> positions(InjectionTarget like, MethodNode method) {
    List<String> all = new ArrayList<>(List.of("@entry"));
    if (isSynchronized(method)) {
      all.add("@after-lock");
    }
    String call = "@" + (like.position().isAtCall() ? like.position() : Position.CALL).word() + ":";
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN) {
        all.add("@exit");
      } else if (takesLock(instruction)) {
        all.addAll(List.of("@lock", "@after-lock"));
      }
      if (instruction instanceof MethodInsnNode made && !PointCode.isWoven(made)) {
        String owner =
            like.callee().contains("#") ? simple(made.owner.replace('/', '.')) + "#" : "";
        all.add(call + owner + made.name);
      }
    }
    return all;
  }

  private static String simple(String className) {
    return className.substring(className.lastIndexOf('.') + 1);
  }
}
