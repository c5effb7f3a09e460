package dev.interlock.agent.internal.weave;

import dev.interlock.agent.internal.track.Sites;
import dev.interlock.agent.internal.track.Threads;
import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.agent.internal.track.WeakKey;
import java.interlock.Hooks;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Applies every {@link Rewrite} to the classes that are loaded and to those that load later. A
 * class that can not be changed safely is left as it is, and named to the listener.
 */
public final class Weaver implements ClassFileTransformer {
  private static final ClassLoader OWN_LOADER = Weaver.class.getClassLoader();
  private static final ClassLoader PLATFORM_LOADER = ClassLoader.getPlatformClassLoader();
  private static final Module BASE = Object.class.getModule();

  private final Instrumentation instrumentation;
  private final Listener listener;
  private final Map<WeakKey, Boolean> seesBridge = new ConcurrentHashMap<>();
  private volatile List<Rewrite> rewrites;

  /** Hears of the classes that are left as they are. */
  public interface Listener {
    /** Called on the loading thread, with the name of the class and the reason. */
    void notCovered(String what);
  }

  /** Creates a weaver with the rewrites that track locks and order. */
  public Weaver(Instrumentation instrumentation, Sites sites, Listener listener) {
    this.instrumentation = instrumentation;
    this.listener = listener;
    this.rewrites = standard(sites);
  }

  static List<Rewrite> standard(Sites sites) {
    return List.of(
        new FlagRewrite(),
        JdkRewrite.tracking(),
        new FutureRewrite(),
        new LibraryRewrite(),
        new CallRewrite(sites),
        new MonitorRewrite(sites));
  }

  /** Begins to weave. */
  public void start() {
    Set<Class<?>> done = new HashSet<>();
    instrumentation.addTransformer(this, true);
    // The JVM shows a transformer no class that the transformer itself loads, hence twice.
    reweave(rewrites, done);
    reweave(rewrites, done);
  }

  /**
   * Adds a rewrite, which sees each method before the earlier ones have changed it, and applies it
   * to the classes that are loaded. A call that is running keeps its old code.
   */
  public synchronized void add(Rewrite rewrite) {
    List<Rewrite> more = new ArrayList<>(rewrites);
    more.add(0, rewrite);
    rewrites = List.copyOf(more);
    reweave(List.of(rewrite), new HashSet<>());
  }

  /** Forgets class loaders that are gone. */
  public void sweep() {
    seesBridge.keySet().removeIf(WeakKey::isGone);
  }

  private void reweave(List<Rewrite> wanted, Set<Class<?>> done) {
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (loaded.getClassLoader() != OWN_LOADER && instrumentation.isModifiableClass(loaded)) {
        String name = loaded.getName().replace('.', '/');
        Woven type = new Woven(name, origin(loaded.getModule(), loaded.getClassLoader()));
        if (!covering(wanted, type).isEmpty() && done.add(loaded)) {
          classes.add(loaded);
        }
      }
    }
    retransform(classes.toArray(new Class<?>[0]));
  }

  private void retransform(Class<?>[] classes) {
    try {
      instrumentation.retransformClasses(classes);
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError refused) {
      if (classes.length == 1) {
        listener.notCovered(classes[0].getName() + ": " + refused);
      } else {
        retransform(Arrays.copyOfRange(classes, 0, classes.length / 2));
        retransform(Arrays.copyOfRange(classes, classes.length / 2, classes.length));
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String given,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (loader == OWN_LOADER) {
      return null;
    }
    // A loader need not name the class that it defines.
    String name = given != null ? given : new ClassReader(original).getClassName();
    Woven type = new Woven(name, origin(module, loader));
    List<Rewrite> covering = covering(rewrites, type);
    if (covering.isEmpty()) {
      return null;
    }
    TrackedThread me = Threads.current();
    boolean wasMuted = me.mute(true);
    try {
      byte[] woven = ClassWeaver.weave(type, covering, original);
      if (woven != null && loader != null && !seesBridge(loader)) {
        listener.notCovered(
            name.replace('/', '.') + ": its class loader hides java.interlock.Hooks");
        return null;
      }
      return woven;
    } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
      listener.notCovered(name.replace('/', '.') + ": " + failure);
      return null;
    } finally {
      me.mute(wasMuted);
    }
  }

  private static Woven.Origin origin(Module module, @Nullable ClassLoader loader) {
    if (module == BASE) {
      return Woven.Origin.BASE;
    }
    return loader == null || loader == PLATFORM_LOADER ? Woven.Origin.PLATFORM : Woven.Origin.HOST;
  }

  private static List<Rewrite> covering(List<Rewrite> candidates, Woven type) {
    List<Rewrite> covering = new ArrayList<>();
    for (Rewrite rewrite : candidates) {
      if (rewrite.covers(type)) {
        covering.add(rewrite);
      }
    }
    return covering;
  }

  /**
   * Asks the loader what the JVM would ask it at the first hook, where a refusal would be fatal.
   */
  private boolean seesBridge(ClassLoader loader) {
    WeakKey key = new WeakKey(loader);
    Boolean sees = seesBridge.get(key);
    if (sees == null) {
      try {
        sees = Class.forName(Hooks.class.getName(), false, loader) == Hooks.class;
      } catch (ClassNotFoundException | RuntimeException | LinkageError hidden) {
        sees = false;
      }
      seesBridge.put(key, sees);
    }
    return sees;
  }
}
