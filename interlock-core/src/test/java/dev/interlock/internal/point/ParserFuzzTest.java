package dev.interlock.internal.point;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.quicktheories.generators.Generate.frequency;
import static org.quicktheories.generators.SourceDSL.arbitrary;
import static org.quicktheories.generators.SourceDSL.integers;
import static org.quicktheories.generators.SourceDSL.lists;

import dev.interlock.internal.Text;
import dev.interlock.lock.LockOrder;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.quicktheories.QuickTheory;
import org.quicktheories.api.Pair;
import org.quicktheories.core.Gen;

/**
 * Any text gives a result, or an error of one readable line. For a longer run, set
 * {@code -Dfuzz.examples} and {@code -Dfuzz.seed}.
 */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParserFuzzTest {
  private static final QuickTheory FUZZ = QuickTheory.qt()
      .withFixedSeed(Long.getLong("fuzz.seed", 1))
      .withExamples(Integer.getInteger("fuzz.examples", 1500));

  private static final List<String> GAPS =
      List.of("", " ", "\t", "\n", "\r\n", "\r", "\u00a0", "\ufeff", "\u200b", "\u3000");
  private static final List<String> ORDER_PIECES =
      List.of("a", "b", "conn", " > ", ">", "/", " / ", "<", ",", "-", "é");
  private static final List<String> NAME_PIECES =
      List.of("a", "::", ":", "_", "before_", "after_", "during_", "between_iterations", "$", "é");
  private static final List<String> CHAIN_PIECES = Stream.concat(
          Stream.of(Action.Verb.values()).map(Action.Verb::word),
          Stream.of(
              "-> ( ) \" \\ % * . 0 7 99999999999999999999 ms h ; = a::b::before_c".split(" ")))
      .toList();

  private static final List<Consumer<String>> PARSERS = List.of(
      LockOrder::of,
      name -> LockOrder.of("a > b").mutex(name, 0),
      PointNames::require,
      ChainParser::parse,
      Action::parse,
      list -> new FailpointList().add("The list", list));

  @Test
  void aLockOrderIsRefusedOrReadsBackAsItself() {
    FUZZ.forAll(edited("a > b / conn > d", ORDER_PIECES))
        .checkAssert(text -> acceptsOrExplains(text, order -> {
          String read = LockOrder.of(order).toString();
          assertThat(LockOrder.of(read)).hasToString(read);
          assertThat(withoutGaps(read)).isEqualTo(withoutGaps(order));
        }));
  }

  @Test
  void aPointNameIsRefusedOrHasThreePartsAndAMoment() {
    FUZZ.forAll(edited("a::b::after_c_before_d", NAME_PIECES))
        .checkAssert(text -> acceptsOrExplains(text, name -> {
          PointNames.require(name);
          assertThat(name).matches("[^:\\s]+::[^:\\s]+::(before|after|between)_[^:\\s]+");
        }));
  }

  @Test
  void aChainIsRefusedOrCanBeEvaluated() {
    FUZZ.forAll(edited("2*return(\"a\")->5.5%sleep(1m2s)->panic(x)", CHAIN_PIECES))
        .checkAssert(text -> acceptsOrExplains(text, actions -> {
          Action action = ChainParser.parse(actions).choose(new Random(1));
          if (action != null) {
            assertThat(actions).contains(action.verb().word());
            assertThat(action.nanos()).isNotNegative();
          }
        }));
  }

  @Test
  void everyParserAnswersAnyText() {
    List<String> pieces =
        Stream.of(ORDER_PIECES, NAME_PIECES, CHAIN_PIECES).flatMap(List::stream).toList();
    FUZZ.forAll(edited("", pieces))
        .checkAssert(text -> PARSERS.forEach(parser -> acceptsOrExplains(text, parser)));
  }

  @Test
  void lineEndsMarksAndSpacingChangeNothing() {
    FUZZ.forAll(lists().of(arbitrary().pick(GAPS)).ofSize(8)).checkAssert(gaps -> {
      assertThat(LockOrder.of("%sa%s>%sb%s/%sc%s>%sd%s".formatted(gaps.toArray())))
          .hasToString("a > b / c > d");
      String chain = "%s%s1*return(a)%s->%sreturn(b)%s%s".formatted(gaps.toArray());
      assertThat(ChainTest.fire(chain, 2, new Random(1))).containsExactly("a", "b");
    });
  }

  @Test
  void aListSavedByAnEditorIsApplied() {
    try (Control control = new Control()) {
      control.configureAll(
          "\ufeffsaved::a::before_x = return(1);\r\n\u00a0saved::b::before_x=off\r\n");
      assertThat(control.actions("saved::a::before_x")).contains("return(1)");
      assertThat(control.actions("saved::b::before_x")).contains("off");
      control.remove("saved::a::before_x");
      control.remove("saved::b::before_x");
    }
  }

  @Test
  void slipsThatWouldBeMisreadAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LockOrder.of("a->b"))
        .withMessageContaining("not ->");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new FailpointList()
            .add("The list", "a::b::before_c=return(1)\na::d::before_e=return(2)"))
        .withMessageContaining("put ; between entries");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a", "a>", "/", " ", "\n", "::", "_", "9", "1*", "off->", "print(", "(\"\\"})
  void hugeTextIsAnswered(String piece) {
    for (int length : new int[] {1000, 200_000, ChainParser.MAX_LENGTH + 10}) {
      String text = piece.repeat(length / piece.length());
      PARSERS.forEach(parser -> acceptsOrExplains(text, parser));
    }
  }

  @Test
  void aHugeOrderStillSuggestsTheNearestName() {
    String stem = "n".repeat(900);
    LockOrder order = LockOrder.of(
        IntStream.range(0, 1000).mapToObj(i -> i + stem + i).collect(Collectors.joining(">")));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> order.mutex("123" + stem + "123x", 0))
        .withMessageContaining("Did you mean \"123nnn");
    acceptsOrExplains("x".repeat(1_000_000), name -> order.mutex(name, 0));
  }

  private static void acceptsOrExplains(String text, Consumer<String> parser) {
    try {
      parser.accept(text);
    } catch (IllegalArgumentException refused) {
      assertThat(refused).isExactlyInstanceOf(IllegalArgumentException.class);
      String message = refused.getMessage();
      assertThat(message.length()).isBetween(20, 8000);
      assertThat(Text.printable(message)).isEqualTo(message);
    }
  }

  private static String withoutGaps(String text) {
    return GAPS.stream()
        .reduce(text, (rest, gap) -> rest.replace(gap, ""))
        .replaceAll("[\\p{javaWhitespace}\\p{javaSpaceChar}]", "");
  }

  /** Returns {@code valid} with a few stretches replaced by pieces, gaps or any character. */
  private static Gen<String> edited(String valid, List<String> pieces) {
    Gen<String> piece = frequency(
        Pair.of(6, arbitrary().pick(pieces)),
        Pair.of(2, arbitrary().pick(GAPS)),
        Pair.of(1, integers().between(0, 0xffff).map(Character::toString)));
    Gen<Edit> edit = piece.zip(integers().between(0, 99), integers().between(0, 3), Edit::new);
    return lists().of(edit).ofSizeBetween(0, valid.isEmpty() ? 20 : 4).map(edits -> {
      StringBuilder text = new StringBuilder(valid);
      for (Edit each : edits) {
        int start = each.place % (text.length() + 1);
        text.replace(start, start + each.removed, each.piece);
      }
      return text.toString();
    });
  }

  private record Edit(String piece, int place, int removed) {}
}
