package dev.interlock.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.testing.Child;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeFrameTest {
  static final class Descends {
    private static final Runnable FRAME = largeFrame();
    private static int depth;

    public static void main(String[] args) {
      for (int i = 0; i < 20_000; i++) {
        reserve();
      }
      int bare = depthAtOverflow(() -> {});
      int reserving = depthAtOverflow(Descends::reserve);
      System.out.println(100 * (bare - reserving) / bare);
    }

    private static void reserve() {
      FRAME.run();
    }

    private static int depthAtOverflow(Runnable step) {
      depth = 0;
      try {
        descend(step);
      } catch (StackOverflowError bottom) {
        // That is the depth.
      }
      return depth;
    }

    @SuppressWarnings("InfiniteRecursion") // That is the point.
    private static void descend(Runnable step) {
      step.run();
      depth++;
      descend(step);
    }

    private static Runnable largeFrame() {
      try {
        return LargeFrame.of(128 * 1024);
      } catch (Exception refused) {
        throw new AssertionError(refused);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:TieredStopAtLevel=1", "-XX:-TieredCompilation"})
  void compiledCodeReservesTheFrame(String compiler) throws Exception {
    Child child = Child.java(
        Descends.class,
        compiler,
        "-Xss1m",
        "-Xbatch",
        "-XX:CompileCommand=quiet",
        "-XX:CompileCommand=exclude,*::descend");
    String percentOfTheStack = child.output().lines().reduce("", (earlier, last) -> last);
    assertThat(Integer.parseInt(percentOfTheStack)).isBetween(6, 20);
  }
}
