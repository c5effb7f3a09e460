package dev.interlock.internal.point;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.arbitrary;
import static org.quicktheories.generators.SourceDSL.integers;
import static org.quicktheories.generators.SourceDSL.lists;

import dev.interlock.internal.point.Action.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.quicktheories.core.Gen;

class ChainTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "return|",
        "return()|",
        "return(\"\")|''",
        "return( padded )|' padded '",
        "return( \"q\")|' \"q\"'",
        "return(max(1, 2))|max(1, 2)",
        "return(9*50%)|9*50%",
        "return(\"x->y);\")|x->y);",
        "return(\"\\t\\\\\\\"\")|'\t\\\"'"
      })
  void anArgumentIsTextAsWritten(String action, String text) {
    assertThat(Action.parse(action)).isEqualTo(new Action(Verb.RETURN, text, 0));
  }

  @ParameterizedTest
  @CsvSource({
    "7, 7000000",
    "2h3m4.5s, 7384500000000",
    "1ms2µs3us4ns, 1005004",
    "0.0000000019s, 1",
    "9223372036854775807ns, 9223372036854775807"
  })
  void aDurationIsExactQuotedOrNot(String duration, long nanos) {
    assertThat(Action.parse("sleep(" + duration + ")").nanos()).isEqualTo(nanos);
    assertThat(Action.parse("delay(\"" + duration + "\")").nanos()).isEqualTo(nanos);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " ",
        "PANIC",
        "4*",
        "->off",
        "off off",
        "4 *off",
        "4* off",
        "+4*off",
        "1e1%off",
        ".%off",
        "2.*off",
        "٤*off",
        "99999999999999999999*off",
        "yield(now)",
        "off(\"\")",
        "panic(\"a\"b)",
        "panic(\"a\\",
        "panic(a) b",
        "delay()",
        "delay( 1)",
        "delay(1m1)",
        "delay(.5s)",
        "delay(1.s)",
        "delay(9223372036855)",
        "delay(9223372036854775807ns1ns)"
      })
  void anythingElseIsRefusedWithItsColumn(String chain) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ChainParser.parse(chain))
        .withMessageContaining("at column");
  }

  @Test
  void theParserAcceptsExactlyWhatARegularExpressionOfTheGrammarDoes() {
    String duration = "(\\d+|(\\d+(\\.\\d+)?(ms|s))+)";
    String text = "(\\(\"([^\"\\\\]|\\\\[\"\\\\nrt])*\"\\)|\\((?!\")((?!->).)*\\))?";
    String term = " *((\\d+(\\.\\d*)?|\\.\\d+)%|\\d+\\*)*(off(\\(\\))?|return" + text + "|sleep\\(("
        + duration + "|\"" + duration + "\")\\)) *";
    Pattern grammar = Pattern.compile(term + "(->" + term + ")*");
    List<String> pieces = List.of(
        "off",
        "return",
        "return(",
        "return(\"",
        "sleep(",
        "(",
        ")",
        "\")",
        "\"",
        "\\",
        "->",
        "-",
        " ",
        "1",
        ".",
        "%",
        "*",
        "2*",
        "s",
        "ms");
    Random random = new Random(11);
    int accepted = 0;
    for (int i = 0; i < 60_000; i++) {
      String chain = random
          .ints(1 + random.nextInt(6), 0, pieces.size())
          .mapToObj(pieces::get)
          .collect(Collectors.joining());
      boolean parses = parses(chain);
      assertThat(parses).as(chain).isEqualTo(grammar.matcher(chain).matches());
      accepted += parses ? 1 : 0;
    }
    assertThat(accepted).isGreaterThan(1000);
  }

  static boolean parses(String chain) {
    try {
      return ChainParser.parse(chain) != null;
    } catch (IllegalArgumentException refused) {
      return false;
    }
  }

  @Test
  void anyTextSurvivesQuotingInAList() {
    Gen<String> texts = lists()
        .of(arbitrary().pick("\"", "\\", ";", "->", ")", "(", "=", " ", "\n", "n"))
        .ofSizeBetween(0, 8)
        .map(parts -> String.join("", parts));
    Control control = new Control();
    qt().withFixedSeed(3).forAll(texts).checkAssert(text -> {
      String quoted = text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
      control.configureAll("quoting=0*print(raw\")->return(\"" + quoted + "\");next=off");
      assertThat(ChainParser.parse(control.actions("quoting").orElseThrow()).choose(new Random(1)))
          .isEqualTo(new Action(Verb.RETURN, text, 0));
      assertThat(control.remove("quoting") && control.remove("next")).isTrue();
    });
  }

  /** A modifier is a count, or -1 for never and -2 for always. */
  @Test
  void eachTermFiresAsOftenAsItsTightestModifierAllowsAndThenGivesWay() {
    Gen<List<Integer>> modifiers = lists().of(integers().between(-2, 4)).ofSizeBetween(0, 3);
    qt().withFixedSeed(5).forAll(lists().of(modifiers).ofSizeBetween(1, 4)).checkAssert(terms -> {
      List<String> written = new ArrayList<>();
      List<String> expected = new ArrayList<>();
      for (List<Integer> term : terms) {
        String label = "t" + written.size();
        written.add(term.stream()
                .map(count -> count == -2 ? "100%" : count == -1 ? "0%" : count + "*")
                .collect(Collectors.joining())
            + "return(" + label + ")");
        int times =
            term.stream().filter(count -> count != -2).min(Integer::compare).orElse(20);
        IntStream.range(0, times).forEach(i -> expected.add(label));
      }
      assertThat(fire(String.join(" -> ", written), 20, new Random(1)))
          .isEqualTo(expected.stream().limit(20).toList());
    });
  }

  @Test
  void chancesAreIndependentAndTestedFromTheLeft() {
    Random random = new Random(1);
    assertThat(fire("40%.5%return(x)->50.%return(y)", 100_000, random))
        .filteredOn("x"::equals)
        .hasSizeBetween(150, 250);
    assertThat(fire("10%100*return(x)", 10_000, random)).hasSize(100);
    assertThat(fire("100*10%return(x)", 10_000, random)).hasSizeBetween(1, 25);
  }

  @Test
  void aHugeChainNeedsNoDeepStack() {
    String text = "x".repeat(1_000_000);
    assertThat(fire(
            "0*off(" + ")->0*off(".repeat(50_000) + ")->return(\"" + text + "\")",
            1,
            new Random(1)))
        .containsExactly(text);
  }

  static List<String> fire(String text, int evaluations, Random random) {
    Chain chain = ChainParser.parse(text);
    return IntStream.range(0, evaluations)
        .mapToObj(i -> chain.choose(random))
        .filter(Objects::nonNull)
        .map(Action::text)
        .toList();
  }
}
