import java.util.function.Consumer;
import kotlin.Unit;
import org.pastalab.fray.core.observers.TimelineCoverageType;
import org.pastalab.fray.core.randomness.ControlledRandomProvider;
import org.pastalab.fray.core.scheduler.POSScheduler;
import org.pastalab.fray.junit.plain.FrayInTestLauncher;

/** Runs a test under Fray. The benchmark compiles this once it has fetched Fray. */
public final class OnFray implements Consumer<Runnable> {
  private static final int SCHEDULES = 100_000;
  private static final int SECONDS = 600;

  @Override
  public void accept(Runnable test) {
    FrayInTestLauncher.INSTANCE.launchFray(
        test,
        new POSScheduler(),
        new ControlledRandomProvider(),
        SCHEDULES,
        SECONDS,
        false,
        TimelineCoverageType.RESOURCE_ORDERING,
        configuration -> Unit.INSTANCE);
  }
}
