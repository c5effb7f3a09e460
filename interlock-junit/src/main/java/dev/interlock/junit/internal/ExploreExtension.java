package dev.interlock.junit.internal;

import dev.interlock.explore.Exploration;
import dev.interlock.explore.Explorer;
import dev.interlock.explore.Run;
import dev.interlock.explore.Scenario;
import dev.interlock.explore.ScheduleFailure;
import dev.interlock.internal.Text;
import dev.interlock.junit.ExploreTest;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;
import org.opentest4j.TestAbortedException;

/** Has the explorer call a test method, once for each schedule, in place of JUnit. */
public final class ExploreExtension implements InvocationInterceptor, ParameterResolver {
  /** Called by JUnit. */
  public ExploreExtension() {}

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Run.class
        && parameter.getDeclaringExecutable().equals(context.getTestMethod().orElse(null));
  }

  /** Returns nothing, since each schedule has a run of its own. */
  @Override
  public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return null;
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
    explore(call, context);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    interceptTestMethod(invocation, call, context);
  }

  private static void explore(ReflectiveInvocationContext<Method> call, ExtensionContext context) {
    ExploreTest options = AnnotationSupport.findAnnotation(call.getExecutable(), ExploreTest.class)
        .orElseThrow();
    Explorer explorer = explorer(options);
    Scenario scenario = scenario(call);
    try {
      Exploration result = options.replay().isEmpty()
          ? explorer.explore(scenario)
          : explorer.replay(options.replay(), scenario);
      context.publishReportEntry("exploration", result.toString());
    } catch (ScheduleFailure failure) {
      if (failure.getCause() instanceof TestAbortedException assumption) {
        throw assumption;
      }
      throw failure;
    }
  }

  private static Scenario scenario(ReflectiveInvocationContext<Method> call) {
    Method method = call.getExecutable();
    int position = List.of(method.getParameterTypes()).indexOf(Run.class);
    if (position < 0) {
      throw new ExtensionConfigurationException("The @ExploreTest " + method.getName()
          + " needs a parameter of type " + Run.class.getName());
    }
    Object target = call.getTarget().orElseThrow();
    Object[] arguments = call.getArguments().toArray();
    return run -> {
      arguments[position] = run;
      ReflectionSupport.invokeMethod(method, target, arguments);
    };
  }

  private static Explorer explorer(ExploreTest options) {
    Explorer explorer = Explorer.create()
        .budget(Duration.ofSeconds(options.budgetSeconds()))
        .seed(options.seed())
        .lag(Duration.ofMillis(options.lagMillis()))
        .faults(options.faults());
    for (String entry : options.failpoints()) {
      String[] parts = entry.split("=", 2);
      if (parts.length != 2) {
        throw new ExtensionConfigurationException(
            "A failpoint is given as name=action, not " + Text.quoted(entry));
      }
      explorer = explorer.failpoint(parts[0].strip(), parts[1].strip());
    }
    return explorer;
  }
}
