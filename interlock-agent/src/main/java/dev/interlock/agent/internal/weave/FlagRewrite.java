package dev.interlock.agent.internal.weave;

import static dev.interlock.agent.internal.weave.Code.op;

import dev.interlock.agent.internal.track.PolledFlags;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/*
 * Overview. A thread that waits for a flag comes after whoever set it. Only such waits count as
 * order: a counter or a cache that two threads merely both touch keeps no schedule from happening,
 * and hooking every volatile access would cost more than all the other hooks together.
 *
 * So a write counts only if a polling loop of the same source class reads it. Classes load one by
 * one, and a running method cannot be changed. Once the loop is known, writes of any type are hooked.
 * Before that, in a source class that has several classes, those of AtomicBooleans are, and those of
 * booleans that may be volatile: the class that declares one often loads later too.
 *
 * A field is known by its name, and an atomic by its type. At run time each is known by that, its
 * source class and its object, if it has one.
 */
/** Reports the order that rests on a polled field or atomic. */
final class FlagRewrite implements Rewrite {
  private static final String ATOMIC = "java/util/concurrent/atomic/Atomic";
  private static final String ATOMIC_BOOLEAN = ATOMIC + "Boolean";
  private static final Set<String> ATOMICS =
      Set.of(ATOMIC_BOOLEAN, ATOMIC + "Integer", ATOMIC + "Reference");
  private static final int HASH_MIX = 0x9e37_79b9;
  private static final int MAX_CLASSES = 4096;
  private static final int FIELD_SLOTS = 1 << 14;

  /** By the number of arguments, what copies the top of the stack to beneath them. */
  private static final int[] TUCK = {Opcodes.DUP, Opcodes.DUP_X1, Opcodes.DUP_X2};

  /** The flags that are polled, by top-level class. */
  private final Map<String, Set<String>> polled = new ConcurrentHashMap<>();

  /** The hashes of booleans that are not volatile. Forgetting one only adds a hook. */
  private final int[] plainFields = new int[FIELD_SLOTS];

  @Override
  public boolean covers(Woven type) {
    return type.origin() == Woven.Origin.HOST && Scope.tracks(type);
  }

  @Override
  public boolean selectsClass(Woven type, ClassReader reader, byte[] bytes) {
    if (PollingLoops.mayBeIn(reader, bytes) && polled.size() < MAX_CLASSES) {
      survey(type, reader);
    }
    return polled.containsKey(type.topLevel());
  }

  @Override
  public void notePlainBoolean(Woven type, String name) {
    int hash = hash(type.name(), name);
    plainFields[hash & (FIELD_SLOTS - 1)] = hash;
  }

  @Override
  public boolean selectsStore(String owner, String name) {
    int hash = hash(owner, name);
    return plainFields[hash & (FIELD_SLOTS - 1)] != hash;
  }

  private static int hash(String className, String member) {
    return className.hashCode() * HASH_MIX + member.hashCode();
  }

  @Override
  public boolean selectsCall(String owner, String name, String descriptor) {
    return owner.equals(ATOMIC_BOOLEAN) && !name.equals("get") && !name.equals("<init>");
  }

  private void survey(Woven type, ClassReader reader) {
    ClassNode whole = new ClassNode();
    reader.accept(whole, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    PollingLoops loops = new PollingLoops(whole);
    type.pollingLoops = loops;
    Set<String> flags = new HashSet<>();
    for (MethodNode method : whole.methods) {
      for (AbstractInsnNode tested : loops.testedIn(method)) {
        String flag = flagOf(tested);
        if (flag != null) {
          flags.add(flag);
          PolledFlags.add(hash(type.topLevel(), flag));
        }
      }
    }
    if (!flags.isEmpty()) {
      flags.addAll(polled.getOrDefault(type.topLevel(), Set.of()));
      polled.put(type.topLevel(), flags);
    }
  }

  /** Returns the call of a hook, for the owner that is on the stack. */
  private static InsnList report(String hook, Woven type, String flag) {
    return Code.of(Code.number(hash(type.topLevel(), flag)), Code.hook(hook, Code.OBJECT_INT));
  }

  @Override
  public void apply(Woven type, MethodNode method) {
    Set<String> flags = polled.getOrDefault(type.topLevel(), Set.of());
    PollingLoops loops = type.pollingLoops;
    List<AbstractInsnNode> tested = loops == null ? List.of() : loops.testedIn(method);
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      String flag = flagOf(instruction);
      if (flag != null && (flags.contains(flag) || mayBePolledLater(type, instruction))) {
        // A constructor may set a field of an object that can not be passed anywhere yet.
        if (writes(instruction)
            && !(instruction.getOpcode() == Opcodes.PUTFIELD && method.name.equals("<init>"))) {
          InsnList publish = subject(instruction);
          publish.add(report("flagSet", type, flag));
          method.instructions.insertBefore(instruction, publish);
        }
        if (tested.contains(instruction)) {
          observeAfter(method, instruction, report("flagRead", type, flag));
        }
      }
    }
  }

  private boolean mayBePolledLater(Woven type, AbstractInsnNode use) {
    return type.hasNestmates
        && (use instanceof FieldInsnNode field
            ? field.desc.equals("Z") && selectsStore(field.owner, field.name)
            : ((MethodInsnNode) use).owner.equals(ATOMIC_BOOLEAN));
  }

  /** The read must leave one value, of one slot. */
  private static void observeAfter(MethodNode method, AbstractInsnNode read, InsnList observe) {
    if (read.getOpcode() == Opcodes.GETSTATIC) {
      observe.insert(op(Opcodes.ACONST_NULL));
    } else {
      InsnList keep = subject(read);
      keep.add(Code.of(op(TUCK[arguments(read)]), op(Opcodes.POP)));
      method.instructions.insertBefore(read, keep);
      observe.insert(op(Opcodes.SWAP));
    }
    method.instructions.insert(read, observe);
  }

  /** Returns code that pushes the object whose flag an instruction is about to use. */
  private static InsnList subject(AbstractInsnNode use) {
    if (use.getOpcode() == Opcodes.PUTSTATIC) {
      return Code.of(op(Opcodes.ACONST_NULL));
    }
    return switch (arguments(use)) {
      case 0 -> Code.of(op(Opcodes.DUP));
      case 1 -> Code.of(op(Opcodes.DUP2), op(Opcodes.POP));
      default -> Code.of(op(Opcodes.DUP2_X1), op(Opcodes.POP2), op(Opcodes.DUP_X2));
    };
  }

  private static int arguments(AbstractInsnNode use) {
    if (use instanceof MethodInsnNode call) {
      return Type.getArgumentCount(call.desc);
    }
    return use.getOpcode() == Opcodes.PUTFIELD ? 1 : 0;
  }

  /** Returns null unless the instruction uses what could be a flag, with operands of one slot. */
  private static @Nullable String flagOf(AbstractInsnNode instruction) {
    if (instruction instanceof FieldInsnNode field) {
      return field.desc.equals("J") || field.desc.equals("D") ? null : field.name;
    }
    return instruction instanceof MethodInsnNode call
            && call.getOpcode() == Opcodes.INVOKEVIRTUAL
            && ATOMICS.contains(call.owner)
            && (call.name.endsWith("et") || call.name.contains("And"))
        ? call.owner
        : null;
  }

  private static boolean writes(AbstractInsnNode use) {
    return use instanceof MethodInsnNode call
        ? !call.name.equals("get")
        : PollingLoops.isStore(use);
  }
}
