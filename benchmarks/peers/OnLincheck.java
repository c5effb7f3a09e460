import java.util.function.Consumer;
import org.jetbrains.lincheck.Lincheck;

/** Runs a test under Lincheck. The benchmark compiles this once it has fetched Lincheck. */
public final class OnLincheck implements Consumer<Runnable> {
  private static final int SCHEDULES = 100_000;

  @Override
  public void accept(Runnable test) {
    Lincheck.runConcurrentTest(SCHEDULES, test);
  }
}
