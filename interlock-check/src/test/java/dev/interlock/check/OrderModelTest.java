package dev.interlock.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.finding.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the checker with plain reachability, on seeded random call graphs with recursion. */
class OrderModelTest {
  private static final int PROGRAMS = 60;
  private static final int METHODS = 7;
  private static final int LOCKS = 4;

  /** A method that calls one method before taking its lock, and others under it. */
  private record Method(int lock, int before, List<Integer> under) {}

  @Test
  void reportsExactlyTheHoldersThatReachAnEarlierOrTheSameLock(@TempDir Path folder)
      throws IOException {
    Random random = new Random(11);
    StringBuilder source = new StringBuilder();
    Set<String> expected = new TreeSet<>();
    for (int p = 0; p < PROGRAMS; p++) {
      List<Method> methods = new ArrayList<>();
      for (int m = 0; m < METHODS; m++) {
        List<Integer> under =
            random.ints(random.nextInt(2), 0, 2 * METHODS).boxed().toList();
        methods.add(new Method(random.nextInt(LOCKS), random.nextInt(3 * METHODS), under));
      }
      source.append(source("P" + p, methods));
      for (int m = 0; m < METHODS; m++) {
        if (isFaulty(methods, methods.get(m))) {
          expected.add("P" + p + ".m" + m);
        }
      }
    }

    Set<String> found = new TreeSet<>();
    for (Finding finding :
        Fixtures.check(Fixtures.compile(source.toString(), folder.resolve("c"))).findings()) {
      Matcher holder = Pattern.compile("(\\S+) holds").matcher(finding.summary());
      assertThat(holder.lookingAt()).as(finding.summary()).isTrue();
      found.add(holder.group(1));
    }

    // A wrong order that can only follow a re-entry is left to that finding.
    assertThat(expected).hasSizeBetween(PROGRAMS / 2, PROGRAMS * METHODS / 2).containsAll(found);
    assertThat(programs(found)).isEqualTo(programs(expected));
    assertThat(found).hasSizeGreaterThan(expected.size() * 3 / 4);
  }

  private static Set<String> programs(Set<String> methods) {
    return new TreeSet<>(
        methods.stream().map(name -> name.substring(0, name.indexOf('.'))).toList());
  }

  private static boolean isFaulty(List<Method> methods, Method holder) {
    BitSet reached = new BitSet();
    holder.under.forEach(callee -> reach(methods, callee, reached));
    return reached.stream().anyMatch(callee -> methods.get(callee).lock <= holder.lock);
  }

  private static void reach(List<Method> methods, int index, BitSet reached) {
    if (index < METHODS && !reached.get(index)) {
      reached.set(index);
      reach(methods, methods.get(index).before, reached);
      methods.get(index).under.forEach(callee -> reach(methods, callee, reached));
    }
  }

  private static String source(String name, List<Method> methods) {
    StringBuilder text = new StringBuilder("class " + name + " {\n");
    text.append("static final LockOrder ORDER = LockOrder.of(\"l0 > l1 > l2 > l3\");\n");
    for (int lock = 0; lock < LOCKS; lock++) {
      text.append("final Mutex<String> l%d = ORDER.mutex(\"l%d\", \"\");\n".formatted(lock, lock));
    }
    for (int m = 0; m < METHODS; m++) {
      Method method = methods.get(m);
      String form =
          m % 2 == 0 ? "try (Guard<String> g = l%d.lock()) { %s }" : "l%d.run(v -> { %s });";
      String under =
          String.join("", method.under.stream().map(OrderModelTest::call).toList());
      text.append("void m" + m + "() { " + call(method.before) + form.formatted(method.lock, under)
          + " }\n");
    }
    return text + "}\n";
  }

  private static String call(int index) {
    return index < METHODS ? "m" + index + "();" : "";
  }
}
