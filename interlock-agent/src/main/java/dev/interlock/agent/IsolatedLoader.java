package dev.interlock.agent;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.security.AllPermission;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/**
 * Loads the agent and its libraries from a folder inside the jar, where the class path of the host
 * does not look. The classes have no code source, so coverage tools leave them alone.
 */
final class IsolatedLoader extends ClassLoader {
  private static final String FOLDER = "META-INF/isolated/";

  static {
    registerAsParallelCapable();
  }

  private final JarFile jar;
  private final URI location;
  private final ProtectionDomain domain;

  IsolatedLoader(File file) throws IOException {
    super(platformLoader());
    jar = new JarFile(file, false);
    location = file.toURI();
    Permissions all = new Permissions();
    all.add(new AllPermission());
    domain = new ProtectionDomain(null, all);
  }

  private static ClassLoader platformLoader() {
    ClassLoader loader = IsolatedLoader.class.getClassLoader();
    while (loader != null && loader.getParent() != null) {
      loader = loader.getParent();
    }
    return loader != null ? loader : getSystemClassLoader().getParent();
  }

  /** Looks here first, in case the host has put Interlock or ASM on the boot class path. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    ZipEntry entry =
        name.startsWith("java.") ? null : jar.getEntry(FOLDER + name.replace('.', '/') + ".class");
    if (entry == null) {
      return getParent().loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : define(name, entry);
    }
  }

  private Class<?> define(String name, ZipEntry entry) throws ClassNotFoundException {
    byte[] bytes = new byte[(int) entry.getSize()];
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      in.readFully(bytes);
    } catch (IOException failure) {
      throw new ClassNotFoundException(name, failure);
    }
    return defineClass(name, bytes, 0, bytes.length, domain);
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    ZipEntry entry = jar.getEntry(FOLDER + name);
    try {
      return entry == null ? null : jar.getInputStream(entry);
    } catch (IOException unreadable) {
      return null;
    }
  }

  @Override
  protected @Nullable URL findResource(String name) {
    try {
      return jar.getEntry(FOLDER + name) == null
          ? null
          : URI.create("jar:" + location + "!/" + FOLDER + name).toURL();
    } catch (MalformedURLException | IllegalArgumentException notAName) {
      return null;
    }
  }
}
