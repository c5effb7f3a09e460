package dev.interlock.agent.internal.weave;

import static dev.interlock.agent.internal.weave.Code.load;
import static dev.interlock.agent.internal.weave.Code.op;

import dev.interlock.agent.internal.track.Event;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The hooks of {@code CompletableFuture}. It has too many ways to pass a result on to list them,
 * but each reads the field {@code result}, and few methods set that or add a dependent.
 */
final class FutureRewrite implements Rewrite {
  private static final String FUTURE = "java/util/concurrent/CompletableFuture";
  private static final Set<String> PUBLISHERS = Set.of(
      "internalComplete",
      "completeNull",
      "completeValue",
      "completeThrowable",
      "completeRelay",
      "tryPushStack");

  @Override
  public boolean covers(Woven type) {
    return type.origin() == Woven.Origin.BASE && type.name().startsWith(FUTURE);
  }

  @Override
  public boolean selectsMethod(Woven type, int access, String name, String descriptor) {
    return name.charAt(0) != '<';
  }

  @Override
  public void apply(Woven type, MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof FieldInsnNode field && readsResult(field)) {
        method.instructions.insertBefore(field, op(Opcodes.DUP));
        method.instructions.insert(field, Code.eventOn(Event.RESULT_READ, op(Opcodes.DUP_X1)));
      }
    }
    if (type.name().equals(FUTURE) && PUBLISHERS.contains(method.name)) {
      Code.atEntry(method, Code.event(Event.HAND_OVER, load(0)));
    } else if (computes(type.name(), method.name)) {
      FieldInsnNode dependent =
          new FieldInsnNode(Opcodes.GETFIELD, type.name(), "dep", "L" + FUTURE + ";");
      Code.atReturns(method, Code.event(Event.COMPUTED, load(0)));
      Code.atEntry(method, Code.eventOn(Event.COMPUTING, load(0), load(0), dependent));
    }
  }

  private static boolean readsResult(FieldInsnNode field) {
    return field.getOpcode() == Opcodes.GETFIELD
        && field.name.equals("result")
        && (field.owner.equals(FUTURE) || field.owner.equals(FUTURE + "$MinimalStage"));
  }

  /** These run a function of the host, and complete the future in their field {@code dep}. */
  private static boolean computes(String className, String method) {
    String nested = className.substring(FUTURE.length());
    if (nested.equals("$AsyncSupply") || nested.equals("$AsyncRun")) {
      return method.equals("run");
    }
    return method.equals("tryFire")
        && (nested.startsWith("$Uni") || nested.startsWith("$Bi") || nested.startsWith("$Or"));
  }
}
