package dev.interlock.check.internal.code;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * What is known of a value: the expression that produced it, such as {@code this.store.conn}.
 * Expressions are cut off at a fixed depth, so there are finitely many, even in loops and
 * recursion.
 */
public sealed interface Value extends org.objectweb.asm.tree.analysis.Value {
  int MAX_DEPTH = 5;

  @Override
  default int getSize() {
    return 1;
  }

  default int depth() {
    return 0;
  }

  /** Returns the value at the start of a path of fields and elements; a static field is its own. */
  default Value root() {
    return this;
  }

  /** Returns the internal name of its declared class, or an empty string. */
  default String type() {
    return "";
  }

  /** Returns this value, or {@code UNKNOWN} if it is too deep to be part of another. */
  default Value bounded() {
    return depth() < MAX_DEPTH ? this : Opaque.UNKNOWN;
  }

  /** Returns whether this is the result of the instruction at {@code site}. */
  default boolean comesFrom(Site site) {
    return this instanceof Made made && made.site() == site;
  }

  /** A value that is no object of any interest. */
  enum Opaque implements Value {
    UNKNOWN,
    NULL,
    /** The constants one and zero, as which booleans are compiled. */
    TRUE,
    FALSE,
    /** A long or a double. */
    WIDE;

    @Override
    public int getSize() {
      return this == WIDE ? 2 : 1;
    }
  }

  /** A string constant. */
  record Text(String text) implements Value {}

  /** A class literal. */
  record ClassObject(String name) implements Value {}

  /** A method's parameter that is an object or a boolean, counting {@code this} as the first. */
  record Parameter(Method method, int index) implements Value {
    @Override
    public String type() {
      Type[] declared = Type.getArgumentTypes(method.member().descriptor());
      return isThis()
          ? method.owner().name()
          : declared[method.isStatic() ? index : index - 1].getInternalName();
    }

    public boolean isThis() {
      return index == 0 && !method.isStatic();
    }
  }

  /** A field's content; the base of a static field is null. */
  record Field(@Nullable Value base, Member field) implements Value {
    @Override
    public String type() {
      return field.type();
    }

    @Override
    public int depth() {
      return base == null ? 0 : base.depth() + 1;
    }

    @Override
    public Value root() {
      return base == null ? this : base.root();
    }
  }

  /** Some element of an array or a collection. */
  record Element(Value container) implements Value {
    @Override
    public int depth() {
      return container.depth() + 1;
    }

    @Override
    public Value root() {
      return container.root();
    }
  }

  /** One of two guards, as in {@code exclusive ? lock.write() : lock.read()}. */
  record Either(List<Site> sites) implements Value {
    @Override
    public boolean comesFrom(Site site) {
      return sites.contains(site);
    }
  }

  /** How a {@link Made} value came about. */
  enum How {
    /** The member is the method called; the arguments include the receiver. */
    CALL,
    /** The member is the constructor, or names the array type. */
    NEW,
    /** The member is the body; the arguments are the captured values. */
    LAMBDA
  }

  /**
   * The result of a call, of {@code new}, or of a lambda expression.
   *
   * @param opcode how the member is invoked
   * @param face for a lambda, the interface and the method that it implements
   */
  record Made(
      How how, Site site, int opcode, Member member, Member face, List<Value> arguments, int depth)
      implements Value {
    static Made of(
        How how, Site site, int opcode, Member member, Member face, List<? extends Value> given) {
      Value[] arguments = new Value[given.size()];
      int depth = 0;
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = given.get(i).bounded();
        depth = Math.max(depth, arguments[i].depth() + 1);
      }
      return new Made(how, site, opcode, member, face, List.of(arguments), depth);
    }

    @Override
    public String type() {
      return how == How.CALL ? member.type() : (how == How.NEW ? member : face).owner();
    }

    /** Returns this value with each argument replaced. */
    public Made map(UnaryOperator<Value> change) {
      List<Value> changed = new ArrayList<>(arguments.size());
      for (Value argument : arguments) {
        changed.add(change.apply(argument));
      }
      return changed.equals(arguments) ? this : of(how, site, opcode, member, face, changed);
    }

    /** Returns this value as if it were made at another site. */
    public Made at(Site other) {
      return new Made(how, other, opcode, member, face, arguments, depth);
    }

    @Override
    public boolean equals(Object other) {
      return this == other
          || (other instanceof Made made
              && site == made.site
              && member.equals(made.member)
              && arguments.equals(made.arguments));
    }

    @Override
    public int hashCode() {
      return site.hashCode();
    }
  }
}
