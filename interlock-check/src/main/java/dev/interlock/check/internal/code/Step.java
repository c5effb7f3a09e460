package dev.interlock.check.internal.code;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
  private List<Step> held = List.of();
  private List<Condition> needs = List.of();
  private @Nullable BitSet ifFalse;

  Step(Site site, int opcode, Member member, List<Value> operands, Value result) {
    this.site = site;
    this.opcode = opcode;
    this.member = member;
    this.operands = operands;
    this.result = result;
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
    return site.bypasses() == 0;
  }

  /** Returns the steps of this method whose lock is held here on every path, outermost first. */
  public List<Step> held() {
    return held;
  }

  /** Returns what the method's boolean parameters must be for this step to run. */
  public List<Condition> needs() {
    return needs;
  }

  /** Returns whether this is an {@code isDone} whose answer no is known to lead to a step. */
  public boolean leadsIfFalseTo(Step later) {
    return ifFalse != null && ifFalse.get(later.site.index());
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

  void need(Condition condition) {
    needs = new ArrayList<>(needs);
    needs.add(condition);
  }

  void setIfFalse(BitSet reached) {
    ifFalse = reached;
  }

  void hold(Step acquisition) {
    List<Step> more = new ArrayList<>(held);
    more.add(acquisition);
    more.sort(Comparator.comparingInt(step -> step.site.index()));
    held = more;
  }
}
