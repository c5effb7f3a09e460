package dev.interlock.benchmarks.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.interlock.benchmarks.harness.Crowd;
import dev.interlock.benchmarks.harness.Workspace;
import dev.interlock.testing.Child;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;

/** A JVM with a deadlock among idle threads, and a health check on loopback that answers 503. */
final class HungJvm implements AutoCloseable {
  private final Process process;
  private final String port;

  HungJvm(int threads) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Child.javaCommand(HungJvm.class, "-XX:+EnableDynamicAgentLoading"));
    builder.command().add(String.valueOf(threads));
    process = builder.redirectError(Redirect.INHERIT).start();
    port = Objects.requireNonNull(process.inputReader(UTF_8).readLine(), "The JVM did not start");
  }

  /** Takes the number of idle threads, prints the port, and ends with its input. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Crowd.deadlock();
    Crowd.POOL.start(Integer.parseInt(arguments[0]));
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> {
      exchange.sendResponseHeaders(503, -1);
      exchange.close();
    });
    server.start();
    System.out.println(server.getAddress().getPort());
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }

  String pid() {
    return String.valueOf(process.pid());
  }

  String health() {
    return "http://127.0.0.1:" + port + "/health";
  }

  Child jstack() {
    return Child.of(Workspace.jdkTool("jstack"), "-l", pid());
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
