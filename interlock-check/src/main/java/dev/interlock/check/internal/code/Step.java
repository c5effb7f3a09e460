package dev.interlock.check.internal.code;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.objectweb.asm.Opcodes;

/**
 * An instruction that matters to a rule: a call, a lambda, a monitor, a store, a return, or the use
 * of a class. A {@code synchronized} method starts with a {@code MONITORENTER} step.
 */
public final class Step {
  private final Site site;
  private final int opcode;
  private final Member member;
  private final List<Value> operands;
  private final Value result;
  private final boolean always;
  private List<Step> held = List.of();

  Step(Site site, int opcode, Member member, List<Value> operands, Value result, boolean always) {
    this.site = site;
    this.opcode = opcode;
    this.member = member;
    this.operands = operands;
    this.result = result;
    this.always = always;
  }

  public Site site() {
    return site;
  }

  public int opcode() {
    return opcode;
  }

  public Member member() {
    return member;
  }

  /** Returns what it takes from the stack, the receiver first. */
  public List<Value> operands() {
    return operands;
  }

  /** Returns the last operand: what a store stores, or a return returns. */
  public Value last() {
    return operands.get(operands.size() - 1);
  }

  /** Returns the object that a call, a constructor or a lambda expression yields. */
  public Value result() {
    return result;
  }

  /** Returns whether no branch of the method can skip it. */
  public boolean always() {
    return always;
  }

  /** Returns the steps of this method whose lock is held here on every path, outermost first. */
  public List<Step> held() {
    return held;
  }

  public boolean isCall() {
    return opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE;
  }

  public boolean isLambda() {
    return opcode == Opcodes.INVOKEDYNAMIC;
  }

  public boolean isFieldStore() {
    return opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC;
  }

  /** Returns whether it puts its last operand in an array or a collection, its first. */
  public boolean isElementStore() {
    return opcode == Opcodes.AASTORE
        || (isCall() && Jdk.addsElement(member) && operands.size() > 1);
  }

  void hold(Step acquisition) {
    List<Step> more = new ArrayList<>(held);
    more.add(acquisition);
    more.sort(Comparator.comparingInt(step -> step.site.index()));
    held = more;
  }
}
