package dev.interlock.agent.internal.inject;

import static dev.interlock.agent.internal.weave.Code.op;

import dev.interlock.agent.internal.weave.Code;
import dev.interlock.agent.internal.weave.Rewrite;
import dev.interlock.agent.internal.weave.Woven;
import dev.interlock.internal.point.InjectionTarget;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Weaves one point. Only the early return needs a branch; it goes to the end of the method, where a
 * frame without locals disturbs no other.
 */
final class PointRewrite implements Rewrite {
  /** A constant that no result can be identical to, since results are never interned. */
  private static final String CARRY_ON = "interlock: carry on";

  private final InjectionTarget target;
  private final String className;
  private final PointCode code;
  private final boolean mayReturn;

  PointRewrite(InjectionTarget target, PointCode code, boolean mayReturn) {
    this.target = target;
    this.className = target.className().replace('.', '/');
    this.code = code;
    this.mayReturn = mayReturn;
  }

  @Override
  public boolean covers(Woven type) {
    return type.origin() == Woven.Origin.HOST && type.name().equals(className);
  }

  @Override
  public boolean selectsMethod(Woven type, int access, String name, String descriptor) {
    return Places.namesMethod(target, access, name, descriptor);
  }

  @Override
  public void apply(Woven type, MethodNode method) {
    if (!selectsMethod(type, method.access, method.name, method.desc)) {
      return;
    }
    for (AbstractInsnNode place : Places.find(target, method)) {
      if (place == null) {
        atEntry(type, method);
      } else {
        at(method, place);
      }
    }
  }

  private void at(MethodNode method, AbstractInsnNode place) {
    boolean hasThis = hasThis(method, place);
    InsnList all = method.instructions;
    switch (target.position()) {
      case EXIT ->
        all.insertBefore(
            place,
            returnsFrom(method)
                ? code.replace(hasThis, Type.getReturnType(method.desc))
                : code.pass(hasThis));
      case AFTER_CALL -> afterCall(method, (MethodInsnNode) place, hasThis);
      case AFTER_LOCK -> afterLock(method, place, code.pass(hasThis));
      default -> all.insertBefore(place, code.pass(hasThis));
    }
  }

  private boolean returnsFrom(MethodNode method) {
    return mayReturn && method.name.charAt(0) != '<';
  }

  private void atEntry(Woven type, MethodNode method) {
    boolean hasThis = hasThis(method, null);
    if (!returnsFrom(method)) {
      Code.atEntry(method, code.pass(hasThis));
      return;
    }
    Type result = Type.getReturnType(method.desc);
    LabelNode early = new LabelNode();
    InsnList test = Code.of(new LdcInsnNode(CARRY_ON), op(Opcodes.DUP));
    test.add(code.exchange(hasThis, result));
    test.add(
        Code.of(op(Opcodes.DUP_X1), new JumpInsnNode(Opcodes.IF_ACMPNE, early), op(Opcodes.POP)));
    Code.atEntry(method, test);
    InsnList leave = PointCode.unbox(result);
    leave.add(op(result.getOpcode(Opcodes.IRETURN)));
    Code.atLabel(type, method, early, leave);
  }

  /** The cast of a result could fail for a type that the caller has no access to. */
  private void afterCall(MethodNode method, MethodInsnNode call, boolean hasThis) {
    Type result = Type.getReturnType(call.desc);
    boolean replaceable = result.getSort() == Type.OBJECT
        ? result.getInternalName().startsWith("java/")
        : result.getSort() != Type.VOID && result.getSort() != Type.ARRAY;
    method.instructions.insert(
        call, mayReturn && replaceable ? code.replace(hasThis, result) : code.pass(hasThis));
  }

  /**
   * Widens the {@code finally} that follows an acquisition to cover the point, so that a panic
   * releases the lock. The JIT compilers also insist on that for a monitor.
   */
  private static void afterLock(MethodNode method, AbstractInsnNode lock, InsnList point) {
    AbstractInsnNode last = lock.getNext();
    boolean keepsStamp = last != null
        && (last.getOpcode() == Opcodes.LSTORE || last.getOpcode() == Opcodes.ASTORE)
        && lock instanceof MethodInsnNode;
    last = keepsStamp ? last : lock;
    TryCatchBlockNode release = null;
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if ((block.type == null || block.type.equals("java/lang/Throwable"))
          && startsAfter(block, last)) {
        release = block; // Inner handlers come first.
      }
    }
    if (release != null) {
      release.start = new LabelNode();
      point.insert(release.start);
    }
    method.instructions.insert(last, point);
  }

  private static boolean startsAfter(TryCatchBlockNode block, AbstractInsnNode instruction) {
    AbstractInsnNode at = instruction.getNext();
    while (at != null && at != block.start && at.getOpcode() < 0) {
      at = at.getNext();
    }
    return at == block.start;
  }

  /** An optimiser may reuse the first local variable, or leave it out of frames once it is dead. */
  private static boolean hasThis(MethodNode method, @Nullable AbstractInsnNode place) {
    if ((method.access & Opcodes.ACC_STATIC) != 0 || method.name.equals("<init>")) {
      return false;
    }
    int locals = Type.getArgumentCount(method.desc) + 1;
    boolean kept = true;
    for (AbstractInsnNode at = method.instructions.getFirst();
        place != null && at != place && kept;
        at = at.getNext()) {
      if (at instanceof FrameNode frame && frame.local != null) {
        locals = localsAfter(frame, locals);
        kept = locals > 0 && (frame.type != Opcodes.F_FULL || frame.local.get(0) instanceof String);
      } else if (at instanceof VarInsnNode variable && variable.var == 0) {
        kept = variable.getOpcode() == Opcodes.ALOAD;
      }
    }
    return kept;
  }

  private static int localsAfter(FrameNode frame, int before) {
    return switch (frame.type) {
      case Opcodes.F_APPEND -> before + frame.local.size();
      case Opcodes.F_CHOP -> before - frame.local.size();
      default -> frame.local.size();
    };
  }
}
