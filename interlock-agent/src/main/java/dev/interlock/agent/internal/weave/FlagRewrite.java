package dev.interlock.agent.internal.weave;

import static dev.interlock.agent.internal.weave.Code.op;

import dev.interlock.agent.internal.track.Event;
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
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/*
 * Overview. A thread that waits for a flag comes after whoever set it. Only such waits count as
 * order: a counter or a cache that two threads merely both touch keeps no schedule from happening,
 * and hooking every volatile access would cost more than all the other hooks together.
 *
 * So a write counts only if a polling loop of the same source class reads it. Classes load one by
 * one, and a running method cannot be changed. Once the loop is known, writes of any type are hooked.
 * Before that, those of volatile booleans and AtomicBooleans are, in a source class that has several
 * classes, and their hook does nothing until the loop turns up.
 *
 * A field is known by its name, and an atomic by its type. At run time each is known by that, its
 * source class and its object.
 */
/** Reports the order that rests on a polled field or atomic. */
final class FlagRewrite implements Rewrite {
  private static final String ATOMIC = "java/util/concurrent/atomic/Atomic";
  private static final String ATOMIC_BOOLEAN = ATOMIC + "Boolean";
  private static final Set<String> ATOMICS =
      Set.of(ATOMIC_BOOLEAN, ATOMIC + "Integer", ATOMIC + "Reference");
  private static final int MAX_CLASSES = 4096;
  private static final int FIELD_SLOTS = 1 << 16;

  /** By the number of arguments, what copies the top of the stack to beneath them. */
  private static final int[] TUCK = {Opcodes.DUP, Opcodes.DUP_X1, Opcodes.DUP_X2};

  /** The flags that are polled, by top-level class. */
  private final Map<String, Set<String>> polled = new ConcurrentHashMap<>();

  /** The volatile booleans, by a hash. Taking a plain field for one only adds a hook. */
  private final boolean[] volatiles = new boolean[FIELD_SLOTS];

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
  public void noteVolatile(Woven type, String name, String descriptor) {
    if (descriptor.equals("Z")) {
      volatiles[slot(type.name(), name)] = true;
    }
  }

  @Override
  public boolean selectsStore(String owner, String name) {
    return volatiles[slot(owner, name)];
  }

  private static int slot(String owner, String name) {
    return (31 * owner.hashCode() + name.hashCode()) & (FIELD_SLOTS - 1);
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
          PolledFlags.add(fullName(type, flag));
        }
      }
    }
    if (!flags.isEmpty()) {
      flags.addAll(polled.getOrDefault(type.topLevel(), Set.of()));
      polled.put(type.topLevel(), flags);
    }
  }

  private static String fullName(Woven type, String flag) {
    return type.topLevel() + " " + flag;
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
          publish.add(Code.eventOn(Event.FLAG_SET, new LdcInsnNode(fullName(type, flag))));
          method.instructions.insertBefore(instruction, publish);
        }
        if (tested.contains(instruction)) {
          observeAfter(method, instruction, fullName(type, flag));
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
  private static void observeAfter(MethodNode method, AbstractInsnNode read, String flag) {
    if (read.getOpcode() == Opcodes.GETSTATIC) {
      method.instructions.insert(
          read, Code.eventOn(Event.FLAG_READ, nameOf((FieldInsnNode) read), new LdcInsnNode(flag)));
      return;
    }
    InsnList keep = subject(read);
    keep.add(Code.of(op(TUCK[arguments(read)]), op(Opcodes.POP)));
    method.instructions.insertBefore(read, keep);
    method.instructions.insert(
        read, Code.eventOn(Event.FLAG_READ, op(Opcodes.SWAP), new LdcInsnNode(flag)));
  }

  /** Returns code that pushes the object whose flag an instruction is about to use. */
  private static InsnList subject(AbstractInsnNode use) {
    if (use.getOpcode() == Opcodes.PUTSTATIC) {
      return Code.of(nameOf((FieldInsnNode) use));
    }
    return switch (arguments(use)) {
      case 0 -> Code.of(op(Opcodes.DUP));
      case 1 -> Code.of(op(Opcodes.DUP2), op(Opcodes.POP));
      default -> Code.of(op(Opcodes.DUP2_X1), op(Opcodes.POP2), op(Opcodes.DUP_X2));
    };
  }

  /** A constant is the same object in every class. */
  private static AbstractInsnNode nameOf(FieldInsnNode field) {
    return new LdcInsnNode(field.owner + "." + field.name);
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
