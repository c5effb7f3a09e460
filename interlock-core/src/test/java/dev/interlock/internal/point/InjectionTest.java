package dev.interlock.internal.point;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.arbitrary;
import static org.quicktheories.generators.SourceDSL.lists;

import dev.interlock.point.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InjectionTest {
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      a.B#c                     | neither
      a.B.c=panic               | is not like
      a.B#c@call:d[0]=panic     | is not like
      a.B#c@enter=panic         | entry, exit, call, after-call, lock, after-lock
      a.B#c@call=panic          | must name a method
      a.B#c@lock:d=panic        | must name a method
      a.B#c@exit[2]=panic       | has a number
      a.B#c=explode             | expected one of
      a.B#c=until(d)            | is not like
      a.B#c=until(a.B#c@entry)  | waits for itself
      """)
  void aBadFlagSaysWhatIsWrong(String flag, String problem) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> InjectionFlag.parse(flag))
        .withMessageContaining(problem);
  }

  @Test
  void anyTextIsRefusedOrIsATargetWithAGoodNameOfItsOwn() {
    List<String> pieces = List.of(
        "(",
        ")",
        "(int)",
        "(int,int)",
        "(int[])",
        "()",
        "@lock",
        "@after-lock",
        "@exit",
        "@call:",
        "@after-call:",
        "d",
        "<init>",
        "#",
        "[1]",
        "_",
        " ",
        "$",
        "_before_");
    Map<String, InjectionTarget> named = new HashMap<>();
    qt().withFixedSeed(4)
        .withExamples(5000)
        .forAll(lists().of(arbitrary().pick(pieces)).ofSizeBetween(0, 4))
        .checkAssert(parts -> {
          InjectionTarget target;
          try {
            target = InjectionTarget.parse("a.B#c" + String.join("", parts));
          } catch (IllegalArgumentException refused) {
            assertThat(refused).hasMessageStartingWith("The target ");
            return;
          }
          assertThat(InjectionTarget.parse(target.toString())).isEqualTo(target);
          assertThat(PointNames.problem(target.pointName())).isNull();
          assertThat(named.computeIfAbsent(target.pointName(), name -> target)).isEqualTo(target);
        });
    assertThat(named).hasSizeGreaterThan(100);
  }

  @Test
  void aClassThatLacksItsPackageFindsItsNamesake() {
    assertThat(InjectionFlag.nearestClasses(
            InjectionTarget.parse("Cart#save"), List.of("Car", "com.shop.orders.Cart")))
        .containsExactly("com.shop.orders.Cart");
  }

  @Test
  void withoutTheAgentItSaysHowToAddIt() {
    assertThatIllegalStateException()
        .isThrownBy(() -> Inject.yieldPoint(InjectionTest.class, "toString"))
        .withMessageContaining("-javaagent");
  }
}
