package dev.interlock.junit.internal;

import dev.interlock.junit.ExpectedFindings;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.PreInterruptCallback;
import org.junit.jupiter.api.extension.PreInterruptContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.jupiter.api.extension.TestInstancePreConstructCallback;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.platform.commons.support.AnnotationSupport;

/** Ties a {@link TestRun} to JUnit's life cycle. */
public final class InterlockExtension
    implements ExecutionCondition,
        TestInstancePreConstructCallback,
        BeforeEachCallback,
        InvocationInterceptor,
        ParameterResolver,
        PreInterruptCallback,
        AfterTestExecutionCallback,
        AfterEachCallback {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(InterlockExtension.class);

  /** Called by JUnit. */
  public InterlockExtension() {}

  /**
   * Skips the plain test that the annotation adds to a parameterized, repeated or factory method.
   */
  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    boolean plain = context.getUniqueId().matches(".*/\\[method:[^/]*]");
    return plain
            && (AnnotationSupport.isAnnotated(context.getTestMethod(), TestTemplate.class)
                || AnnotationSupport.isAnnotated(context.getTestMethod(), TestFactory.class))
        ? ConditionEvaluationResult.disabled(
            "It runs as a template or factory. Put @InterlockTest on the class to lose this entry.")
        : ConditionEvaluationResult.enabled("It is not a duplicate");
  }

  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  /** Begins early, so that what the instance's fields arm and start is the test's as well. */
  @Override
  public void preConstructTestInstance(
      TestInstanceFactoryContext factory, ExtensionContext context) {
    if (context.getTestMethod().isPresent()) {
      runOf(context);
    }
  }

  /** Makes the instance on the thread that will use it. */
  @Override
  public <T> T interceptTestClassConstructor(
      Invocation<T> invocation,
      ReflectiveInvocationContext<Constructor<T>> constructor,
      ExtensionContext context)
      throws Throwable {
    String name = "The constructor of " + constructor.getTargetClass().getSimpleName();
    if (context.getTestMethod().isPresent()) {
      TestRun run = runOf(context);
      return run.thread.run(name, run.settings.constructorDeadline(), invocation);
    }
    Settings settings = Settings.of(context);
    return ClassStep.run(name, settings, settings.constructorDeadline(), invocation);
  }

  /** JUnit adds what this throws to the failure of its own {@code Timeout}. */
  @Override
  public void beforeThreadInterrupt(PreInterruptContext interrupt, ExtensionContext context) {
    AssertionError report = TestThread.beforeInterrupting(interrupt.getThreadToInterrupt());
    if (report != null) {
      throw report;
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    runOf(context);
  }

  @Override
  public void afterTestExecution(ExtensionContext context) {
    runOf(context).disarm();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    TestRun run = context.getStore(NAMESPACE).get(TestRun.class, TestRun.class);
    if (run != null) {
      run.finish(context.getExecutionException().isEmpty());
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == ExpectedFindings.class
        && context.getTestMethod().isPresent();
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return runOf(context).findings;
  }

  @Override
  public void interceptBeforeAllMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    runForClass(invocation, method, context);
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    try {
      runForTest(invocation, method, context);
    } catch (Throwable failure) {
      runOf(context).disarm(); // JUnit goes straight on to the tear-down.
      throw failure;
    }
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    runForTest(invocation, method, context);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    runForTest(invocation, method, context);
  }

  @Override
  public <T> T interceptTestFactoryMethod(
      Invocation<T> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    return runForTest(invocation, method, context);
  }

  /** Runs a dynamic test as a part of its factory's run, with a deadline of its own. */
  @Override
  public void interceptDynamicTest(
      Invocation<Void> invocation, DynamicTestInvocationContext test, ExtensionContext context)
      throws Throwable {
    ExtensionContext factory = context;
    while (factory.getTestMethod().isEmpty()) {
      factory = factory.getParent().orElseThrow();
    }
    String name = context.getDisplayName();
    TestRun run = runOf(factory);
    if (run.settings.ownThreads() && context.getExecutionMode() == ExecutionMode.CONCURRENT) {
      // Beside its siblings, a finding can only be put down to the factory.
      try (TestThread thread = new TestThread(name, run.settings, run.scope)) {
        thread.run(name, run.settings.deadline(), invocation);
        run.noteAbandonedLocks(thread);
      }
    } else {
      run.thread.run(name, run.settings.deadline(), invocation);
      run.noteAbandonedLocks(run.thread);
      TestRun.failIfAny(run.findings.takeUnexpected());
    }
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    runForTest(invocation, method, context);
  }

  @Override
  public void interceptAfterAllMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    runForClass(invocation, method, context);
  }

  private static <T extends @Nullable Object> T runForTest(
      Invocation<T> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    TestRun run = runOf(context);
    return run.thread.run(nameOf(method.getExecutable()), run.settings.deadline(), invocation);
  }

  private static void runForClass(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    Settings settings = Settings.of(context);
    ClassStep.run(nameOf(method.getExecutable()), settings, settings.deadline(), invocation);
  }

  /** Returns the test's run, which the store closes. */
  private static TestRun runOf(ExtensionContext context) {
    ExtensionContext.Store store = context.getStore(NAMESPACE);
    TestRun run = store.get(TestRun.class, TestRun.class);
    if (run == null) {
      run = new TestRun(nameOf(context.getRequiredTestMethod()), Settings.of(context));
      store.put(TestRun.class, run);
    }
    return run;
  }

  private static String nameOf(Method method) {
    return method.getDeclaringClass().getSimpleName() + "." + method.getName();
  }
}
