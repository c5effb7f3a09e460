package dev.interlock.diagnosis.internal.attach;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.jar.JarFile;

/**
 * The one class that the probe leaves on a target's class path. It starts {@code Probe} in a class
 * loader of its own, on a daemon, so that the JVM's attach listener is free again at once. A target
 * keeps the first version that it was given, so this class must stay as it is, and needs no other.
 */
public final class ProbeAgent implements Runnable {
  static final String LIBRARY = "probe.jar";

  private final File folder;
  private final Instrumentation instrumentation;

  private ProbeAgent(File folder, Instrumentation instrumentation) {
    this.folder = folder;
    this.instrumentation = instrumentation;
  }

  /** Called by the JVM, with the folder that holds the probe and its socket. */
  public static void agentmain(String folder, Instrumentation instrumentation) {
    Thread thread = new Thread(
        null, new ProbeAgent(new File(folder), instrumentation), "interlock-probe", 0, false);
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    try (URLClassLoader loader = new URLClassLoader(
        new URL[] {new File(folder, LIBRARY).toURI().toURL()},
        ClassLoader.getPlatformClassLoader())) {
      holdOwnJarOpen();
      loader
          .loadClass("dev.interlock.diagnosis.internal.attach.Probe")
          .getMethod("serve", String.class, Instrumentation.class)
          .invoke(null, folder.getPath(), instrumentation);
    } catch (IOException | ReflectiveOperationException | RuntimeException | Error failure) {
      // The command sees the socket close, and goes on with dumps. The target must see nothing.
    }
  }

  /**
   * The agent's jar stays on the class path after its file is deleted. Once it is open, in the
   * loader and in the cache of jar URLs, nobody misses the file or can put another in its place.
   */
  private void holdOwnJarOpen() throws IOException {
    for (URL manifest : Collections.list(ClassLoader.getSystemResources(JarFile.MANIFEST_NAME))) {
      if (manifest.getPath().contains(folder.getName())) {
        manifest.openStream().close();
      }
    }
  }
}
