package dev.interlock.internal.point;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.internal.Registration;
import dev.interlock.point.Failpoint;
import dev.interlock.point.Gate;
import dev.interlock.point.YieldPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

class InterceptorTest implements Interceptor {
  static final YieldPoint POINT = YieldPoint.of("hook::step::before_send");
  static final Failpoint FAULT = Failpoint.of(POINT.name());

  final List<Runnable> suspended = new ArrayList<>();
  final List<String> steps = new ArrayList<>();

  @Override
  public boolean suspend(String point, Executor executor, Runnable resume) {
    return suspended.add(resume);
  }

  @Override
  public void block(String point) {
    steps.add("block");
  }

  @Override
  public Action hit(String failpoint, boolean canReturn) {
    return Action.parse("return(chosen)");
  }

  @Test
  void itTakesEveryFormEvenOfASiteThatHadGoneQuiet() {
    POINT.block();
    FAULT.hit();
    try (Registration installed = Interceptor.install(this)) {
      POINT.pass(Runnable::run).thenRun(() -> steps.add("pass"));
      POINT.pass(Runnable::run, () -> steps.add("callback"));
      POINT.after(CompletableFuture.completedFuture("after"), Runnable::run).thenAccept(steps::add);
      POINT.block();
      assertThat(FAULT.<String>hit(text -> text)).contains("chosen");
    }
    POINT.block();
    suspended.forEach(Runnable::run);
    assertThat(steps).containsExactly("block", "pass", "callback", "after");
  }

  @Test
  void whatIsArmedComesFirst() {
    try (Registration installed = Interceptor.install(this);
        Gate gate = POINT.arm();
        Failpoint.Armed armed = FAULT.configure("return(configured)")) {
      POINT.pass(Runnable::run, () -> {});
      assertThat(suspended).isEmpty();
      assertThat(FAULT.<String>hit(text -> text)).contains("configured");
    }
  }
}
