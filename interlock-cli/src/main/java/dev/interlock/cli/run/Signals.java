package dev.interlock.cli.run;

import java.io.IOException;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * While open, passes the signals that would end this process on to the command instead, so that the
 * command decides what they mean and the report is still made. {@code sun.misc.Signal} is reached
 * by reflection because javac's warning about it can not be suppressed.
 */
final class Signals implements AutoCloseable {
  private final Map<Object, Object> previousHandlers = new HashMap<>();
  private final Method handle;
  private @Nullable ProcessHandle target;
  private @Nullable String undelivered;
  private volatile boolean received;

  private Signals() throws ReflectiveOperationException {
    Class<?> signalType = Class.forName("sun.misc.Signal");
    Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
    handle = signalType.getMethod("handle", signalType, handlerType);
    for (String name : List.of("TERM", "INT", "HUP")) {
      Object handler = MethodHandleProxies.asInterfaceInstance(
          handlerType,
          MethodHandles.lookup()
              .bind(this, "receive", MethodType.methodType(void.class, String.class, Object.class))
              .bindTo(name));
      try {
        Object signal = signalType.getConstructor(String.class).newInstance(name);
        previousHandlers.put(signal, handle.invoke(null, signal, handler));
      } catch (InvocationTargetException unavailable) {
        // This system has no such signal.
      }
    }
  }

  static Signals forward() {
    try {
      return new Signals();
    } catch (ReflectiveOperationException absent) {
      throw new LinkageError("This JDK lacks the module jdk.unsupported", absent);
    }
  }

  /** Returns whether the user has asked to end. */
  boolean received() {
    return received;
  }

  synchronized void target(ProcessHandle process) {
    target = process;
    if (undelivered != null) {
      send(undelivered, process);
      undelivered = null;
    }
  }

  @SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // Called through a method handle.
  private synchronized void receive(String name, Object signal) {
    received = true;
    if (target == null || !target.isAlive()) {
      undelivered = name;
    } else if (!name.equals("INT") || !isInForeground()) {
      send(name, target);
    }
  }

  private static void send(String name, ProcessHandle process) {
    if (name.equals("TERM")) {
      process.destroy();
      return;
    }
    try {
      new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid()).start();
    } catch (IOException noShell) {
      process.destroy();
    }
  }

  /** A terminal sends its interrupt to the whole foreground group, the command included. */
  private static boolean isInForeground() {
    try {
      String stat = Files.readString(Path.of("/proc/self/stat"));
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      return fields[2].equals(fields[5]); // The process group, and the terminal's.
    } catch (IOException notLinux) {
      return true; // Most likely so, and a second interrupt can mean "give up cleaning".
    }
  }

  @Override
  public void close() {
    try {
      for (Map.Entry<Object, Object> previous : previousHandlers.entrySet()) {
        handle.invoke(null, previous.getKey(), previous.getValue());
      }
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("A handler that was set can be set back", impossible);
    }
  }
}
