package dev.interlock.check.internal.code;

import static org.objectweb.asm.Opcodes.*;

import dev.interlock.check.internal.code.Value.How;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.code.Value.Opaque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Works out the {@link Value} that each instruction of one method yields. */
final class Expressions extends Interpreter<Value> {
  private final Method method;
  private final Function<AbstractInsnNode, Site> sites;
  private int parameters;

  Expressions(Method method, Function<AbstractInsnNode, Site> sites) {
    super(ASM9);
    this.method = method;
    this.sites = sites;
  }

  @Override
  public @Nullable Value newValue(@Nullable Type type) {
    if (type == null) {
      return Opaque.UNKNOWN;
    }
    return type.getSize() == 0 ? null : sized(type.getSize() == 2);
  }

  @Override
  public Value newParameterValue(boolean isInstanceMethod, int local, Type type) {
    int index = parameters++;
    return type.getSort() >= Type.ARRAY || type.getSort() == Type.BOOLEAN
        ? new Value.Parameter(method, index)
        : sized(type.getSize() == 2);
  }

  @Override
  public Value newOperation(AbstractInsnNode instruction) {
    return switch (instruction.getOpcode()) {
      case ACONST_NULL -> Opaque.NULL;
      case ICONST_0 -> Opaque.FALSE;
      case ICONST_1 -> Opaque.TRUE;
      case LCONST_0, LCONST_1, DCONST_0, DCONST_1 -> Opaque.WIDE;
      case LDC -> constant(((LdcInsnNode) instruction).cst);
      case GETSTATIC -> field(null, (FieldInsnNode) instruction);
      case NEW -> created(instruction, ((TypeInsnNode) instruction).desc);
      default -> Opaque.UNKNOWN;
    };
  }

  private static Value constant(Object constant) {
    if (constant instanceof String text) {
      return new Value.Text(text);
    }
    if (constant instanceof Type type && type.getSort() == Type.OBJECT) {
      return new Value.ClassObject(type.getInternalName());
    }
    return sized(constant instanceof Long
        || constant instanceof Double
        || (constant instanceof ConstantDynamic dynamic && dynamic.getSize() == 2));
  }

  private static Value field(@Nullable Value base, FieldInsnNode instruction) {
    return isReference(instruction.desc.charAt(0))
        ? new Value.Field(base, member(instruction))
        : sized(isWide(instruction.desc.charAt(0)));
  }

  private Value created(AbstractInsnNode instruction, String type) {
    return Made.of(
        How.NEW, sites.apply(instruction), NEW, new Member(type, "", ""), Member.NONE, List.of());
  }

  @Override
  public Value copyOperation(AbstractInsnNode instruction, Value value) {
    return value;
  }

  @Override
  public Value unaryOperation(AbstractInsnNode instruction, Value value) {
    return switch (instruction.getOpcode()) {
      case CHECKCAST -> value;
      case GETFIELD -> field(value.bounded(), (FieldInsnNode) instruction);
      case ANEWARRAY -> created(instruction, "[" + ((TypeInsnNode) instruction).desc);
      case LNEG, DNEG, I2L, I2D, L2D, F2L, F2D, D2L -> Opaque.WIDE;
      default -> Opaque.UNKNOWN;
    };
  }

  @Override
  public Value binaryOperation(AbstractInsnNode instruction, Value first, Value second) {
    return switch (instruction.getOpcode()) {
      case AALOAD -> new Value.Element(first.bounded());
      case LALOAD, DALOAD, LADD, DADD, LSUB, DSUB, LMUL, DMUL, LDIV, DDIV, LREM, DREM ->
        Opaque.WIDE;
      case LSHL, LSHR, LUSHR, LAND, LOR, LXOR -> Opaque.WIDE;
      default -> Opaque.UNKNOWN;
    };
  }

  @Override
  public Value ternaryOperation(AbstractInsnNode instruction, Value a, Value b, Value c) {
    return Opaque.UNKNOWN;
  }

  @Override
  public Value naryOperation(AbstractInsnNode instruction, List<? extends Value> operands) {
    if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      return dynamic(dynamic, operands);
    }
    if (!(instruction instanceof MethodInsnNode call)) {
      return Opaque.UNKNOWN;
    }
    char returned = returned(call.desc);
    if (!isReference(returned)) {
      return sized(isWide(returned));
    }
    Member member = member(call);
    if (!operands.isEmpty()) {
      Value first = operands.get(0);
      if (Jdk.returnsItsArgument(member) || (Jdk.unwraps(member) && Api.isOptionalGuard(first))) {
        return first;
      }
    }
    return Made.of(How.CALL, sites.apply(call), call.getOpcode(), member, Member.NONE, operands);
  }

  private Value dynamic(InvokeDynamicInsnNode instruction, List<? extends Value> captured) {
    if (!instruction.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        || !(instruction.bsmArgs[1] instanceof Handle body)) {
      return sized(isWide(returned(instruction.desc)));
    }
    int opcode = switch (body.getTag()) {
      case H_INVOKESTATIC -> INVOKESTATIC;
      case H_INVOKEVIRTUAL -> INVOKEVIRTUAL;
      case H_INVOKEINTERFACE -> INVOKEINTERFACE;
      default -> INVOKESPECIAL;
    };
    Member face = new Member(
        Type.getReturnType(instruction.desc).getInternalName(),
        instruction.name,
        ((Type) instruction.bsmArgs[0]).getDescriptor());
    Member target = new Member(body.getOwner(), body.getName(), body.getDesc());
    return Made.of(How.LAMBDA, sites.apply(instruction), opcode, target, face, captured);
  }

  @Override
  public void returnOperation(AbstractInsnNode instruction, Value value, Value expected) {}

  /** Null gives way to the other value, since code that goes on to use it has ruled null out. */
  @Override
  public Value merge(Value known, Value incoming) {
    if (known.equals(incoming) || incoming == Opaque.NULL) {
      return known;
    }
    if (known == Opaque.NULL) {
      return incoming;
    }
    if (known instanceof Made a && incoming instanceof Made b && a.site() == b.site()) {
      return mergeArguments(a, b);
    }
    List<Site> first = guardSites(known);
    List<Site> second = guardSites(incoming);
    if (first.isEmpty() || second.isEmpty()) {
      return Opaque.UNKNOWN;
    }
    return new Value.Either(Stream.concat(first.stream(), second.stream())
        .distinct()
        .sorted(Comparator.comparingInt(Site::index))
        .toList());
  }

  private Value mergeArguments(Made known, Made incoming) {
    if (!known.member().equals(incoming.member())) {
      return Opaque.UNKNOWN;
    }
    List<Value> merged = new ArrayList<>();
    for (int i = 0; i < known.arguments().size(); i++) {
      merged.add(merge(known.arguments().get(i), incoming.arguments().get(i)));
    }
    return Made.of(known.how(), known.site(), known.opcode(), known.member(), known.face(), merged);
  }

  private static List<Site> guardSites(Value value) {
    if (value instanceof Value.Either either) {
      return either.sites();
    }
    return value instanceof Made made && Api.yieldsGuard(made.member())
        ? List.of(made.site())
        : List.of();
  }

  static Member member(MethodInsnNode call) {
    return new Member(call.owner, call.name, call.desc);
  }

  static Member member(FieldInsnNode access) {
    return new Member(access.owner, access.name, access.desc);
  }

  static boolean isReference(char sort) {
    return sort == 'L' || sort == '[';
  }

  private static char returned(String descriptor) {
    return descriptor.charAt(descriptor.lastIndexOf(')') + 1);
  }

  private static boolean isWide(char sort) {
    return sort == 'J' || sort == 'D';
  }

  private static Value sized(boolean wide) {
    return wide ? Opaque.WIDE : Opaque.UNKNOWN;
  }

  /** Returns the top {@code count} values of a frame's stack, the deepest first. */
  static List<Value> top(Frame<Value> frame, int count) {
    Value[] values = new Value[count];
    for (int i = 0; i < count; i++) {
      values[i] = frame.getStack(frame.getStackSize() - count + i);
    }
    return List.of(values);
  }

  /** Returns the object that a constructor call yields, with its arguments. */
  static Value constructed(MethodInsnNode call, List<Value> operands) {
    if (!(operands.get(0) instanceof Made blank)) {
      return operands.get(0);
    }
    List<Value> arguments = operands.subList(1, operands.size());
    return Made.of(How.NEW, blank.site(), NEW, member(call), Member.NONE, arguments);
  }

  /** A frame in which a new object learns its constructor's arguments. */
  static final class ConstructingFrame extends Frame<Value> {
    ConstructingFrame(int locals, int stack) {
      super(locals, stack);
    }

    ConstructingFrame(Frame<? extends Value> frame) {
      super(frame);
    }

    @Override
    public void execute(AbstractInsnNode instruction, Interpreter<Value> interpreter)
        throws AnalyzerException {
      if (!(instruction instanceof MethodInsnNode call) || !call.name.equals("<init>")) {
        super.execute(instruction, interpreter);
        return;
      }
      List<Value> operands = top(this, Type.getArgumentCount(call.desc) + 1);
      super.execute(instruction, interpreter);
      for (int i = 0; i < getStackSize(); i++) {
        if (getStack(i).equals(operands.get(0))) {
          setStack(i, constructed(call, operands));
        }
      }
    }
  }
}
