package dev.interlock.check.internal.code;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A declared method and its steps. Methods compare by identity. */
public final class Method {
  private final ClassInfo owner;
  private final Member member;
  private final int access;
  private final Marks marks;
  private List<Step> steps = List.of();
  private @Nullable Flow flow;

  Method(ClassInfo owner, Member member, int access, Marks marks) {
    this.owner = owner;
    this.member = member;
    this.access = access;
    this.marks = marks;
  }

  public ClassInfo owner() {
    return owner;
  }

  public Member member() {
    return member;
  }

  public Marks marks() {
    return marks;
  }

  /** Returns its reachable steps, in the order of the code. */
  public List<Step> steps() {
    return steps;
  }

  /** Returns its control flow, which is kept only if the method obtains a guard. */
  public @Nullable Flow flow() {
    return flow;
  }

  /** Returns whether it has any of the access flags. */
  public boolean is(int flags) {
    return (access & flags) != 0;
  }

  public boolean isStatic() {
    return is(Opcodes.ACC_STATIC);
  }

  /** Returns whether it is a constructor or a static initialiser. */
  public boolean isInitialiser() {
    return member.name().startsWith("<");
  }

  void define(List<Step> body, @Nullable Flow guardedFlow) {
    steps = body;
    flow = guardedFlow;
  }
}
