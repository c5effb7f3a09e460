package dev.interlock.agent.internal.weave;

import static dev.interlock.agent.internal.weave.Code.event;
import static dev.interlock.agent.internal.weave.Code.noSubject;
import static dev.interlock.agent.internal.weave.Code.op;

import dev.interlock.agent.internal.track.Event;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reports the borrowing of JDBC connections and the work of Netty's event loops, shaded or not.
 * Methods are known by name and shape, since a class's ancestors can not be loaded here; the hooks
 * check the real types.
 */
final class LibraryRewrite implements Rewrite {
  @Override
  public boolean covers(Woven type) {
    return type.origin() == Woven.Origin.HOST && Scope.tracks(type);
  }

  @Override
  public boolean selectsMethod(Woven type, int access, String name, String descriptor) {
    return entryEvent(type, access, name, descriptor) != null;
  }

  @Override
  public void apply(Woven type, MethodNode method) {
    Event event = entryEvent(type, method.access, method.name, method.desc);
    if (event == null) {
      return;
    }
    if (event == Event.BORROWING) {
      Code.atReturns(
          method, Code.eventOn(Event.BORROWED, op(Opcodes.DUP), noSubject(), op(Opcodes.SWAP)));
      Code.atThrow(type, method, event(Event.BORROWED, noSubject()));
    } else if (event == Event.LOOP_TURN) {
      Code.atReturns(method, event(Event.LOOP_REST, noSubject()));
      Code.atThrow(type, method, event(Event.LOOP_REST, noSubject()));
    }
    Code.atEntry(method, event(event, Code.load(0)));
  }

  private static @Nullable Event entryEvent(
      Woven type, int access, String name, String descriptor) {
    if (Code.isStatic(access)) {
      return null;
    }
    return switch (name) {
      case "getConnection", "connect" ->
        descriptor.endsWith(")Ljava/sql/Connection;") ? Event.BORROWING : null;
      case "createStatement", "prepareStatement", "prepareCall" ->
        descriptor.contains(")Ljava/sql/") ? Event.CONNECTION_USED : null;
      case "close", "abort" -> mayBeConnection(type) ? Event.CONNECTION_CLOSED : null;
      case "run" -> isEventLoop(type.name()) && descriptor.equals("()V") ? Event.LOOP_START : null;
      case "runAllTasks", "processSelectedKey", "processReady", "handle" ->
        isLoopMachinery(type.name(), name) ? Event.LOOP_TURN : null;
      default -> null;
    };
  }

  private static boolean mayBeConnection(Woven type) {
    for (String implemented : type.interfaces) {
      if (implemented.endsWith("Connection")) {
        return true;
      }
    }
    return type.name().contains("Connection");
  }

  /** Netty's other executors exist to run blocking work. */
  private static boolean isEventLoop(String name) {
    return name.contains("netty") && name.contains("/channel/") && name.endsWith("EventLoop");
  }

  private static boolean isLoopMachinery(String name, String method) {
    if (!name.contains("netty")) {
      return false;
    }
    return method.equals("handle")
        ? name.contains("UringIoHandler$")
        : isEventLoop(name)
            || name.endsWith("IoHandler")
            || name.endsWith("/SingleThreadEventExecutor");
  }
}
