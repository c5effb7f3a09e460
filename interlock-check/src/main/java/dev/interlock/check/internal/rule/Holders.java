package dev.interlock.check.internal.rule;

import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.program.Model;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;

/** The arrays and collections that a method makes and then puts a guarded value in. */
final class Holders {
  private final Model model;
  private final Set<Site> ofValue = new HashSet<>();
  private final Set<Site> ofOthers = new HashSet<>();

  Holders(Model model, Method method, Predicate<Value> isValue) {
    this.model = model;
    for (Step step : method.steps()) {
      if (step.isElementStore()
          && step.operands().get(0) instanceof Made container
          && container.how() == Value.How.NEW) {
        (isValue.test(step.last()) ? ofValue : ofOthers).add(container.site());
      }
    }
  }

  /** Returns whether a value is taken out of one that holds nothing else. */
  boolean yields(Value value) {
    return !ofValue.isEmpty()
        && model.paths().plain(value) instanceof Value.Element element
        && element.container() instanceof Made container
        && ofValue.contains(container.site())
        && !ofOthers.contains(container.site());
  }

  /** Returns whether a step returns one, or stores one in a field. */
  boolean leaveAt(Step step) {
    return (step.opcode() == Opcodes.ARETURN || step.isFieldStore())
        && step.last() instanceof Made container
        && ofValue.contains(container.site());
  }
}
