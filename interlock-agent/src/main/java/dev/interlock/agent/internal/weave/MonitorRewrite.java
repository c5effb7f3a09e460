package dev.interlock.agent.internal.weave;

import static dev.interlock.agent.internal.weave.Code.hook;
import static dev.interlock.agent.internal.weave.Code.load;
import static dev.interlock.agent.internal.weave.Code.number;
import static dev.interlock.agent.internal.weave.Code.op;

import dev.interlock.agent.internal.track.Event;
import dev.interlock.agent.internal.track.Sites;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/*
 * Overview. The JIT compilers refuse a method unless every path out of it, an exception from a hook
 * included, releases each monitor exactly once. So the hooks of a block stand where its monitor is
 * not held: before monitorenter, and after monitorexit, in a hole that is cut into the range of the
 * handler which would release it again.
 *
 * A synchronized method keeps its modifier, which reflection and serialisation can see. Its hook
 * therefore runs when the monitor is held already.
 */
/** Reports synchronized blocks and methods, and the bins of {@code ConcurrentHashMap}. */
final class MonitorRewrite implements Rewrite {
  private static final int HANDLER_LENGTH = 16;

  private final Sites sites;

  MonitorRewrite(Sites sites) {
    this.sites = sites;
  }

  @Override
  public boolean covers(Woven type) {
    return Scope.tracks(type);
  }

  @Override
  public boolean selectsMethod(Woven type, int access, String name, String descriptor) {
    return (access & Opcodes.ACC_SYNCHRONIZED) != 0 && name.charAt(0) != '<';
  }

  @Override
  public boolean selectsMonitors() {
    return true;
  }

  @Override
  public void apply(Woven type, MethodNode method) {
    boolean guarded = CallRewrite.waits(method);
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction.getOpcode() == Opcodes.MONITORENTER) {
        int site = sites.number(type.place(method, instruction), false);
        method.instructions.insertBefore(instruction, enter(type, instruction, site));
        if (type.name().equals(Scope.MAP) && method.name.equals("putVal")) {
          atEmptyBin(type, method, instruction, site);
        } else if (!type.name().equals(Scope.MAP)) {
          keepLine(method, instruction);
        }
      } else if (instruction.getOpcode() == Opcodes.MONITOREXIT) {
        afterExit(
            method,
            instruction,
            guarded ? Code.event(Event.GUARDED_EXIT, Code.noSubject()) : exit());
      }
    }
    if (selectsMethod(type, method.access, method.name, method.desc)) {
      wrap(type, method);
    }
  }

  private static InsnList exit() {
    return Code.of(hook("monitorExit", "()V"));
  }

  /** Each block of the map begins by checking that its bin is still {@code table[index]}. */
  private static InsnList enter(Woven type, AbstractInsnNode enter, int site) {
    if (type.name().equals(Scope.MAP)
        && Code.next(enter) instanceof VarInsnNode table
        && Code.next(table) instanceof VarInsnNode index
        && table.getOpcode() == Opcodes.ALOAD
        && index.getOpcode() == Opcodes.ILOAD) {
      return Code.of(
          load(0),
          load(table.var),
          new VarInsnNode(Opcodes.ILOAD, index.var),
          number(site),
          hook("binEnter", "(Ljava/lang/Object;[Ljava/lang/Object;II)V"));
    }
    return Code.of(op(Opcodes.DUP), number(site), hook("monitorEnter", Code.OBJECT_INT));
  }

  /** A put takes no lock in an empty bin, but would wait had a computation reserved it first. */
  private static void atEmptyBin(Woven type, MethodNode put, AbstractInsnNode enter, int site) {
    for (AbstractInsnNode instruction : put.instructions.toArray()) {
      if (instruction instanceof MethodInsnNode call && call.name.equals("casTabAt")) {
        InsnList touch = enter(type, enter, site);
        touch.add(exit());
        put.instructions.insertBefore(call, touch);
      }
    }
  }

  /**
   * The interpreter shows a thread that waits for a monitor at the next instruction, which is
   * mostly on the next line. So one is added on the same line, under the handlers of the block's
   * body.
   */
  private static void keepLine(MethodNode method, AbstractInsnNode enter) {
    if (enter.getNext() instanceof LabelNode body && body.getNext() instanceof LineNumberNode) {
      LabelNode start = new LabelNode();
      method.instructions.insert(enter, Code.of(start, op(Opcodes.NOP)));
      for (TryCatchBlockNode block : method.tryCatchBlocks) {
        block.start = block.start == body ? start : block.start;
        block.end = block.end == body ? start : block.end;
      }
    }
  }

  private static void afterExit(MethodNode method, AbstractInsnNode exit, InsnList code) {
    InsnList all = method.instructions;
    LabelNode holeStart = new LabelNode();
    LabelNode holeEnd = new LabelNode();
    code.insert(holeStart);
    code.add(holeEnd);
    all.insert(exit, code);
    List<TryCatchBlockNode> blocks = method.tryCatchBlocks;
    for (int i = ownHandler(method, exit); i >= 0; i--) {
      TryCatchBlockNode block = blocks.get(i);
      if (covers(all, block, exit)) {
        AbstractInsnNode following = Code.next(holeEnd);
        if (following != null && covers(all, block, following)) {
          blocks.add(i + 1, new TryCatchBlockNode(holeEnd, block.end, block.handler, block.type));
        }
        block.end = holeStart;
      }
    }
  }

  /** Returns the index of the handler that covers an exit and repeats it, or -1. */
  private static int ownHandler(MethodNode method, AbstractInsnNode exit) {
    int monitor = monitorVariable(exit);
    for (int i = 0; monitor >= 0 && i < method.tryCatchBlocks.size(); i++) {
      TryCatchBlockNode block = method.tryCatchBlocks.get(i);
      if (block.type == null
          && covers(method.instructions, block, exit)
          && releases(block.handler, monitor)) {
        return i;
      }
    }
    return -1;
  }

  private static boolean releases(LabelNode handler, int monitor) {
    AbstractInsnNode at = Code.next(handler);
    for (int i = 0; at != null && i < HANDLER_LENGTH; i++, at = Code.next(at)) {
      if (at.getOpcode() == Opcodes.MONITOREXIT) {
        return monitorVariable(at) == monitor;
      }
    }
    return false;
  }

  private static int monitorVariable(AbstractInsnNode exit) {
    AbstractInsnNode at = exit.getPrevious();
    while (at != null && at.getOpcode() < 0) {
      at = at.getPrevious();
    }
    return at instanceof VarInsnNode load ? load.var : -1;
  }

  private static boolean covers(InsnList all, TryCatchBlockNode block, AbstractInsnNode at) {
    return all.indexOf(block.start) < all.indexOf(at) && all.indexOf(at) < all.indexOf(block.end);
  }

  private void wrap(Woven type, MethodNode method) {
    LineNumberNode first = Code.firstLine(method);
    int site = sites.number(type.place(method, first != null ? first : new LabelNode()), true);
    boolean leaf = Leaves.isLeaf(type, method);
    InsnList entry = Code.isStatic(method.access) ? ownClass(type) : Code.of(load(0));
    entry.add(Code.of(number(site), hook(leaf ? "monitorTouch" : "monitorEnter", Code.OBJECT_INT)));
    if (!leaf) {
      Code.atReturns(method, exit());
      Code.atThrow(type, method, exit());
    }
    Code.atEntry(method, entry);
  }

  /** Before Java 5 there were no class constants, but an empty array knows its class. */
  private static InsnList ownClass(Woven type) {
    if (type.hasClassConstants()) {
      return Code.of(new LdcInsnNode(Type.getObjectType(type.name())));
    }
    return Code.of(
        op(Opcodes.ICONST_0),
        new TypeInsnNode(Opcodes.ANEWARRAY, type.name()),
        classGetter("java/lang/Object", "getClass"),
        classGetter("java/lang/Class", "getComponentType"));
  }

  private static AbstractInsnNode classGetter(String owner, String name) {
    return new MethodInsnNode(Opcodes.INVOKEVIRTUAL, owner, name, "()Ljava/lang/Class;", false);
  }
}
