package dev.interlock.check.internal.program;

import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Marks;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.finding.Kind;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Opcodes;

/** Which kinds of finding the source suppresses in each method. */
public final class Suppressions {
  private final Program program;
  private final Uses uses;
  private final Map<Object, Integer> known = new HashMap<>();

  Suppressions(Program program, Uses uses) {
    this.program = program;
    this.uses = uses;
  }

  /** Returns whether a kind is suppressed at a site, or on the field that it initialises. */
  public boolean hides(Kind kind, Site site) {
    Member home = uses.home(site);
    return (in(site.method()) & Marks.bit(kind)) != 0 || (home != null && hides(kind, home));
  }

  /** Returns whether a kind is suppressed on a field. */
  public boolean hides(Kind kind, Member field) {
    ClassInfo owner = program.find(field.owner());
    ClassInfo.FieldInfo info = owner == null ? null : owner.fields().get(field.name());
    return info != null && (info.marks().suppressed() & Marks.bit(kind)) != 0;
  }

  /** Returns the {@link Marks#bit}s of a method and of all that encloses it in the source. */
  public int in(Method method) {
    Integer bits = known.putIfAbsent(method, 0);
    if (bits != null) {
      return bits;
    }
    int all = method.marks().suppressed() | in(method.owner());
    if (method.is(Opcodes.ACC_SYNTHETIC) || method.member().name().contains("lambda")) {
      // The compiler may share one body among equal lambdas.
      all |= uses.callers(method).stream()
          .filter(Step::isLambda)
          .mapToInt(use -> in(use.site().method()))
          .reduce((a, b) -> a & b)
          .orElse(0);
    }
    known.put(method, all);
    return all;
  }

  private int in(ClassInfo type) {
    Integer bits = known.putIfAbsent(type, 0);
    if (bits != null) {
      return bits;
    }
    int all = type.marks().suppressed();
    Member enclosing = type.enclosing();
    ClassInfo outer = enclosing == null ? null : program.find(enclosing.owner());
    if (enclosing != null && outer != null) {
      Method method = outer.method(enclosing);
      all |= method == null ? in(outer) : in(method);
    }
    known.put(type, all);
    return all;
  }
}
