package dev.interlock.agent.internal.weave;

import static dev.interlock.agent.internal.weave.Code.load;
import static dev.interlock.agent.internal.weave.Code.op;

import dev.interlock.agent.internal.track.Event;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** One hook in some methods of one class of the JDK: a row of {@link JdkRewrite}. */
final class JdkPatch {
  /** Where in a method the hook goes. */
  enum At {
    ENTRY,
    /** On every normal return. */
    RETURN,
    /** On a return of nothing, of true or of a stamp that is not zero. */
    SUCCESS,
    /** On a return of false or zero. */
    REFUSAL,
    /** Before each call of the method that {@link #calling} names. */
    CALL
  }

  /** What the hook is told about. The detail of an event is {@code this}, where there is one. */
  enum Of {
    /** No subject, which is what lets the method be static. */
    NOTHING,
    THIS,
    FIRST_ARGUMENT,
    RESULT,
    /** The field {@code sync}, which waiters park on. */
    SYNCHRONIZER,
    /** The last operand of the call. */
    TOP_OF_STACK,
    /** The same, where that is a {@code long}. */
    LONG_ON_TOP
  }

  private final String methods;
  private final At at;
  private final Of subject;
  private @Nullable Event event;
  private String hook = "";
  private int how;
  private String call = "";
  private String parameters = "(";

  /** Creates a patch for every overload of the methods that are named, between spaces. */
  JdkPatch(String methods, At at, Of subject) {
    this.methods = " " + methods + " ";
    this.at = at;
    this.subject = subject;
  }

  JdkPatch reports(Event reported) {
    event = reported;
    return this;
  }

  JdkPatch callsHook(String name, int argument) {
    hook = name;
    how = argument;
    return this;
  }

  JdkPatch calling(String method) {
    call = method;
    return this;
  }

  /** Leaves out the overloads whose descriptor starts otherwise. */
  JdkPatch onlyWith(String descriptorStart) {
    parameters = descriptorStart;
    return this;
  }

  boolean matches(int access, String name, String descriptor) {
    return (subject == Of.NOTHING || !Code.isStatic(access))
        && (access & Opcodes.ACC_BRIDGE) == 0
        && descriptor.startsWith(parameters)
        && methods.contains(" " + name + " ");
  }

  void apply(Woven type, MethodNode method) {
    switch (at) {
      case ENTRY -> Code.atEntry(method, code(type, 0));
      case CALL -> {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
          if (instruction instanceof MethodInsnNode invoked && invoked.name.equals(call)) {
            method.instructions.insertBefore(invoked, code(type, 0));
          }
        }
      }
      default -> addEpilogue(type, method);
    }
  }

  /**
   * Sends every return through one ending. By then the method has had its effect, and its caller
   * must learn of that, so whatever the hook throws (a stack overflow, say) is dropped.
   */
  private void addEpilogue(Woven type, MethodNode method) {
    Type returned = Type.getReturnType(method.desc);
    boolean hasResult = returned.getSort() != Type.VOID;
    int result = method.maxLocals;
    method.maxLocals += returned.getSize();
    Object[] value = hasResult ? new Object[] {frameType(returned)} : new Object[0];
    Object self = Code.isStatic(method.access) ? Opcodes.TOP : type.name();
    Object[] locals = new Object[result + value.length];
    Arrays.fill(locals, Opcodes.TOP);
    locals[0] = self;
    System.arraycopy(value, 0, locals, result, value.length);

    LabelNode ending = new LabelNode();
    LabelNode guarded = new LabelNode();
    LabelNode handler = new LabelNode();
    LabelNode done = new LabelNode();
    InsnList all = method.instructions;
    for (AbstractInsnNode instruction : all.toArray()) {
      if (Code.isReturn(instruction)) {
        all.set(instruction, new JumpInsnNode(Opcodes.GOTO, ending));
      }
    }
    all.add(Code.of(ending, Code.frame(new Object[] {self}, value)));
    if (hasResult) {
      all.add(new VarInsnNode(returned.getOpcode(Opcodes.ISTORE), result));
      all.add(skipUnlessDue(returned, result, done));
    }
    all.add(guarded);
    all.add(code(type, result));
    all.add(new JumpInsnNode(Opcodes.GOTO, done));
    all.add(Code.of(handler, Code.frame(locals, "java/lang/Throwable"), op(Opcodes.POP)));
    all.add(Code.of(done, Code.frame(locals.clone())));
    if (hasResult) {
      all.add(new VarInsnNode(returned.getOpcode(Opcodes.ILOAD), result));
    }
    all.add(op(returned.getOpcode(Opcodes.IRETURN)));
    method.tryCatchBlocks.add(new TryCatchBlockNode(guarded, handler, handler, null));
  }

  private InsnList skipUnlessDue(Type returned, int result, LabelNode done) {
    if (at == At.RETURN) {
      return new InsnList();
    }
    InsnList code = Code.of(new VarInsnNode(returned.getOpcode(Opcodes.ILOAD), result));
    if (returned.getSort() == Type.LONG) {
      code.add(Code.of(op(Opcodes.LCONST_0), op(Opcodes.LCMP)));
    }
    code.add(new JumpInsnNode(at == At.SUCCESS ? Opcodes.IFEQ : Opcodes.IFNE, done));
    return code;
  }

  private static Object frameType(Type type) {
    return switch (type.getSort()) {
      case Type.LONG -> Opcodes.LONG;
      case Type.OBJECT, Type.ARRAY -> type.getInternalName();
      default -> Opcodes.INTEGER;
    };
  }

  private InsnList code(Woven type, int result) {
    InsnList code = switch (subject) {
      case NOTHING -> Code.of(Code.noSubject());
      case THIS -> Code.of(load(0));
      case FIRST_ARGUMENT -> Code.of(load(1));
      case RESULT -> Code.of(load(result));
      case TOP_OF_STACK -> Code.of(op(Opcodes.DUP));
      case LONG_ON_TOP ->
        Code.of(
            op(Opcodes.DUP2),
            new MethodInsnNode(
                Opcodes.INVOKESTATIC, "java/lang/Long", "valueOf", "(J)Ljava/lang/Long;", false));
      case SYNCHRONIZER -> Code.of(load(0), synchronizer(type.name()));
    };
    if (event == null) {
      code.add(Code.of(Code.number(how), Code.hook(hook, Code.OBJECT_INT)));
    } else {
      code.add(Code.eventOn(event, subject == Of.NOTHING ? op(Opcodes.ACONST_NULL) : load(0)));
    }
    return code;
  }

  private static AbstractInsnNode synchronizer(String owner) {
    int nested = owner.indexOf('$');
    String outer = nested < 0 ? owner : owner.substring(0, nested);
    return new FieldInsnNode(Opcodes.GETFIELD, owner, "sync", "L" + outer + "$Sync;");
  }
}
