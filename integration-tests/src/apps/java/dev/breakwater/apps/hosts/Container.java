package dev.breakwater.apps.hosts;

import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/**
 * A Tomcat with no connector. It deploys each directory that it is given, and then waits for a byte
 * on stdin. At the end it undeploys them all, waits for their loaders to be collected, and calls.
 */
public final class Container {
  private Container() {}

  public static void main(String[] directories) throws Exception {
    var tomcat = new Tomcat();
    tomcat.setAddDefaultWebXmlToWebapp(false);
    tomcat.setSilent(true);
    tomcat.getHost();
    tomcat.start();
    var loaders = new ArrayList<Reference<?>>();
    for (String directory : directories) {
      loaders.add(deploy(tomcat, "/app" + loaders.size(), directory));
    }
    for (int app = 0; app < loaders.size(); app++) {
      tomcat.getHost().removeChild(tomcat.getHost().findChild("/app" + app));
    }
    for (Reference<?> loader : loaders) {
      Garbage.awaitCollection(loader);
    }
    JdkChat.main(directories);
    tomcat.stop();
  }

  private static Reference<?> deploy(Tomcat tomcat, String path, String directory)
      throws IOException {
    Context context = tomcat.addWebapp(path, directory);
    System.in.read();
    return new WeakReference<>(context.getLoader().getClassLoader());
  }
}
