package dev.interlock.maven;

import dev.interlock.check.Inputs;
import dev.interlock.check.Sites;
import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Lists the module's point names among its classes, so that arming a mistyped one fails at once.
 */
@Mojo(name = "catalog", defaultPhase = LifecyclePhase.PROCESS_CLASSES, threadSafe = true)
public final class CatalogMojo extends InterlockMojo {
  @Override
  void run() throws IOException {
    getLog()
        .info("Point names in the catalog: "
            + Sites.of(Inputs.of(classes())).writeCatalog(classes()));
  }
}
