package dev.interlock.agent.internal.confirm;

import dev.interlock.agent.internal.track.Event;
import dev.interlock.agent.internal.weave.CallRewrite;
import dev.interlock.agent.internal.weave.Code;
import dev.interlock.agent.internal.weave.Rewrite;
import dev.interlock.agent.internal.weave.Woven;
import dev.interlock.finding.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Puts an {@link Event#APPROACH} before the acquisitions of predicted cycles. A synchronized method
 * has its monitor before its first instruction, so its caller gets one too. The subject is the lock
 * where the code has it at hand; the detail is set in a caller.
 */
final class ApproachRewrite implements Rewrite {
  private static final String MAP = "java/util/concurrent/ConcurrentHashMap";

  /** {@code callee} is empty for the acquisition itself. */
  private record Target(Location place, String callee) {}

  private final Map<String, List<Target>> targets = new HashMap<>();

  ApproachRewrite(Collection<List<Location>> stacks) {
    for (List<Location> stack : stacks) {
      for (int i = 0; i < Math.min(2, stack.size()); i++) {
        Target target = new Target(stack.get(i), i == 0 ? "" : stack.get(0).method());
        targets
            .computeIfAbsent(target.place.className().replace('.', '/'), name -> new ArrayList<>())
            .add(target);
      }
    }
  }

  @Override
  public boolean covers(Woven type) {
    return targets.containsKey(type.name());
  }

  @Override
  public boolean selectsMethod(Woven type, int access, String name, String descriptor) {
    return !targetsIn(type, name).isEmpty();
  }

  @Override
  public void apply(Woven type, MethodNode method) {
    Map<AbstractInsnNode, InsnList> hooks = new HashMap<>();
    for (Target target : targetsIn(type, method.name)) {
      List<AbstractInsnNode> line = new ArrayList<>();
      for (AbstractInsnNode instruction : method.instructions) {
        boolean candidate = instruction.getOpcode() == Opcodes.MONITORENTER
            || instruction instanceof MethodInsnNode;
        if (candidate
            && Location.of(type.place(method, instruction)).line() == target.place.line()) {
          line.add(instruction);
        }
      }
      if (target.callee.isEmpty()) {
        line.forEach(instruction -> atAcquisition(type, instruction, hooks));
      } else {
        atCalls(line, target.callee, hooks);
      }
    }
    hooks.forEach(method.instructions::insertBefore);
  }

  private static void atAcquisition(
      Woven type, AbstractInsnNode instruction, Map<AbstractInsnNode, InsnList> hooks) {
    if (!(instruction instanceof MethodInsnNode call)) {
      AbstractInsnNode lock = type.name().equals(MAP) ? Code.load(0) : Code.op(Opcodes.DUP);
      hooks.put(instruction, Code.event(Event.APPROACH, lock));
    } else if (CallRewrite.takesLock(call.owner, call.name, call.desc)) {
      boolean receiverOnTop =
          call.desc.startsWith("()") && call.getOpcode() != Opcodes.INVOKESTATIC;
      AbstractInsnNode lock = receiverOnTop ? Code.op(Opcodes.DUP) : Code.noSubject();
      hooks.put(instruction, Code.event(Event.APPROACH, lock));
    }
  }

  /** If no call has the callee's name, it is reached through a method reference. */
  private static void atCalls(
      List<AbstractInsnNode> line, String callee, Map<AbstractInsnNode, InsnList> hooks) {
    boolean named = false;
    for (AbstractInsnNode instruction : line) {
      named |= instruction instanceof MethodInsnNode call && call.name.equals(callee);
    }
    for (AbstractInsnNode instruction : line) {
      if (instruction instanceof MethodInsnNode call && (!named || call.name.equals(callee))) {
        hooks.putIfAbsent(call, Code.eventOn(Event.APPROACH, Code.noSubject(), Code.noSubject()));
      }
    }
  }

  private List<Target> targetsIn(Woven type, String method) {
    List<Target> found = new ArrayList<>();
    for (Target target : targets.getOrDefault(type.name(), List.of())) {
      if (target.place.method().equals(method)) {
        found.add(target);
      }
    }
    return found;
  }
}
