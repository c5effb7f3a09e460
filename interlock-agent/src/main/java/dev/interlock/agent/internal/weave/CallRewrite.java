package dev.interlock.agent.internal.weave;

import static dev.interlock.agent.internal.weave.Code.event;
import static dev.interlock.agent.internal.weave.Code.noSubject;

import dev.interlock.agent.internal.track.Event;
import dev.interlock.agent.internal.track.Sites;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Reports what only a call site knows: where a lock is taken, who notifies and who waits, and the
 * hand-off of a task through an executor of any make.
 */
public final class CallRewrite implements Rewrite {
  private static final String CONDITION = "java/util/concurrent/locks/Condition";

  private final Sites sites;

  CallRewrite(Sites sites) {
    this.sites = sites;
  }

  @Override
  public boolean covers(Woven type) {
    return Scope.tracks(type);
  }

  @Override
  public boolean selectsMethod(Woven type, int access, String name, String descriptor) {
    return name.equals("execute")
        && descriptor.equals("(Ljava/lang/Runnable;)V")
        && !Code.isStatic(access);
  }

  @Override
  public boolean selectsCall(String owner, String name, String descriptor) {
    return takesLock(owner, name, descriptor)
        || isWait(owner, name, descriptor)
        || isSignal(owner, name, descriptor)
        || runsTask(owner, name, descriptor);
  }

  @Override
  public void apply(Woven type, MethodNode method) {
    InsnList all = method.instructions;
    boolean guarded = waits(method);
    for (AbstractInsnNode instruction : all.toArray()) {
      if (!(instruction instanceof MethodInsnNode call)
          || (call.getOpcode() == Opcodes.INVOKESTATIC && !isOwnLock(call.owner))) {
        continue;
      }
      // An override that calls super.lock() keeps the site of its own caller.
      if (takesLock(call.owner, call.name, call.desc)
          && !call.name.equals(superCall(call, method))) {
        int site = sites.number(type.place(method, call), false);
        all.insertBefore(call, Code.of(Code.number(site), Code.hook("lockSite", "(I)V")));
      } else if (runsTask(call.owner, call.name, call.desc)) {
        all.insertBefore(call, event(Event.TASK_RUN, Code.op(Opcodes.DUP)));
      } else if (isSignal(call.owner, call.name, call.desc)) {
        all.insertBefore(call, event(Event.SIGNAL, Code.op(Opcodes.DUP)));
      } else if (isWait(call.owner, call.name, call.desc)) {
        all.insertBefore(
            call, underArguments(method, call, event(Event.WAITING, Code.op(Opcodes.DUP))));
        all.insert(call, event(Event.SIGNALLED, noSubject()));
      } else if (guarded && call.name.equals("unlock")) {
        all.insertBefore(call, event(Event.SIGNALLED, noSubject()));
      }
    }
    if (guarded) {
      // A guard that is true on arrival orders the thread just as a wait would have.
      Code.atReturns(method, event(Event.SIGNALLED, noSubject()));
    }
    if (selectsMethod(type, method.access, method.name, method.desc)) {
      Code.atEntry(method, event(Event.HAND_OVER, Code.load(1)));
    }
  }

  /** Puts the arguments of a call aside while {@code code} runs, so that its receiver is on top. */
  private static InsnList underArguments(MethodNode method, MethodInsnNode call, InsnList code) {
    for (Type argument : Type.getArgumentTypes(call.desc)) {
      code.insert(new VarInsnNode(argument.getOpcode(Opcodes.ISTORE), method.maxLocals));
      code.add(new VarInsnNode(argument.getOpcode(Opcodes.ILOAD), method.maxLocals));
      method.maxLocals += argument.getSize();
    }
    return code;
  }

  private static String superCall(MethodInsnNode call, MethodNode method) {
    return call.getOpcode() == Opcodes.INVOKESPECIAL ? method.name : "";
  }

  static boolean waits(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call && isWait(call.owner, call.name, call.desc)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns whether a call may take a connection, or a lock that is not a monitor. The owner may be
   * a subclass.
   */
  public static boolean takesLock(String owner, String name, String descriptor) {
    if (isOwnLock(owner)) {
      return !name.startsWith("as") && !name.equals("of") && !name.equals("toString");
    }
    return switch (name) {
      case "lock", "lockInterruptibly" -> descriptor.equals("()V");
      case "getConnection" -> descriptor.endsWith(")Ljava/sql/Connection;");
      case "tryLock" -> descriptor.endsWith(")Z");
      case "writeLock",
          "readLock",
          "writeLockInterruptibly",
          "readLockInterruptibly",
          "tryWriteLock",
          "tryReadLock",
          "tryConvertToWriteLock",
          "tryConvertToReadLock" -> descriptor.endsWith(")J");
      case "acquire", "acquireUninterruptibly", "tryAcquire" ->
        owner.equals("java/util/concurrent/Semaphore");
      default -> false;
    };
  }

  private static boolean isOwnLock(String owner) {
    return owner.equals("dev/interlock/lock/Mutex") || owner.equals("dev/interlock/lock/RwLock");
  }

  private static boolean isWait(String owner, String name, String descriptor) {
    return name.equals("wait")
        ? descriptor.equals("()V") || descriptor.equals("(J)V") || descriptor.equals("(JI)V")
        : name.equals("timedWait") || (name.startsWith("await") && owner.equals(CONDITION));
  }

  private static boolean isSignal(String owner, String name, String descriptor) {
    if (name.equals("notify") || name.equals("notifyAll")) {
      return descriptor.equals("()V");
    }
    return name.startsWith("signal") && owner.equals(CONDITION) && descriptor.equals("()V");
  }

  private static boolean runsTask(String owner, String name, String descriptor) {
    return name.equals("run")
        && descriptor.equals("()V")
        && (owner.equals("java/lang/Runnable") || owner.equals("java/util/TimerTask"));
  }
}
