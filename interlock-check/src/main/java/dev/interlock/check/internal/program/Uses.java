package dev.interlock.check.internal.program;

import dev.interlock.check.internal.code.Api;
import dev.interlock.check.internal.code.ClassInfo;
import dev.interlock.check.internal.code.Jdk;
import dev.interlock.check.internal.code.Member;
import dev.interlock.check.internal.code.Method;
import dev.interlock.check.internal.code.Site;
import dev.interlock.check.internal.code.Step;
import dev.interlock.check.internal.code.Value;
import dev.interlock.check.internal.code.Value.How;
import dev.interlock.check.internal.code.Value.Made;
import dev.interlock.check.internal.input.ClassFile.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who calls each method and who stores into each field, among the indexed classes but tests. */
public final class Uses {
  private final Program program;
  private final Map<Method, List<Step>> calls = new HashMap<>();
  private final Map<Member, List<Step>> stores = new HashMap<>();
  private final Map<Object, List<Value>> elements = new HashMap<>();
  private final Map<Site, Member> homes = new HashMap<>();
  private final Map<String, List<Made>> lambdas = new HashMap<>();
  private final List<Value> lockCreations = new ArrayList<>();
  private final Map<String, Integer> allocations = new HashMap<>();

  Uses(Program program) {
    this.program = program;
    for (ClassInfo type : program.indexed()) {
      if (type.role() != Role.TEST) {
        type.methods().forEach(method -> method.steps().forEach(step -> index(step, type)));
      }
    }
  }

  private void index(Step step, ClassInfo in) {
    if (step.isFieldStore()) {
      Member field = program.declared(step.member());
      add(stores, field, step);
      if (step.last() instanceof Made made) {
        homes.putIfAbsent(made.site(), field);
      }
    } else if (step.isCall() || step.isLambda()) {
      Method target = program.resolve(step.member(), in);
      if (target != null) {
        add(calls, target, step);
      }
    }
    if (step.isCall() && Api.createsLock(step.member())) {
      lockCreations.add(step.result());
    }
    if (step.isElementStore() || (step.isCall() && Jdk.addsIfAbsent(step.member()))) {
      Object container = container(step.operands().get(0));
      if (container != null) {
        add(elements, container, step.isElementStore() ? step.last() : step.result());
      }
    }
    if (step.result() instanceof Made made && made.how() == How.LAMBDA) {
      add(lambdas, made.face().owner(), made);
    } else if (step.result() instanceof Made made && made.how() == How.NEW) {
      allocations.merge(made.member().owner(), 1, Integer::sum);
    }
  }

  private static <K, V> void add(Map<K, List<V>> index, K key, V value) {
    index.computeIfAbsent(key, absent -> new ArrayList<>(2)).add(value);
  }

  private @Nullable Object container(Value value) {
    if (value instanceof Value.Field read) {
      return program.declared(read.field());
    }
    return value instanceof Made made ? made.site() : null;
  }

  /** Returns the calls and lambda expressions that can lead to a method. */
  public List<Step> callers(Method method) {
    List<Step> all = new ArrayList<>();
    for (Method declared : program.overridden(method)) {
      if (declared.owner().role() != Role.OPAQUE) {
        all.addAll(calls.getOrDefault(declared, List.of()));
      }
    }
    return all;
  }

  /** Returns the stores into a field, which is named by its declaring class. */
  List<Step> stores(Member field) {
    return stores.getOrDefault(field, List.of());
  }

  /** Returns what is put into an array or a collection by way of this very field or expression. */
  public List<Value> elements(Value container) {
    return elements.getOrDefault(container(container), List.of());
  }

  /** Returns the field that the value made at a site is put in straight away. */
  public @Nullable Member home(Site site) {
    return homes.get(site);
  }

  /** Returns the lambdas that implement an interface. */
  public List<Made> lambdas(String face) {
    return lambdas.getOrDefault(face, List.of());
  }

  /** Returns how many {@code new} expressions create a class. */
  public int allocations(String type) {
    return allocations.getOrDefault(type, 0);
  }

  /** Returns every expression that creates an Interlock lock. */
  List<Value> lockCreations() {
    return lockCreations;
  }
}
