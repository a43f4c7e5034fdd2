package dev.cortado.kernel.travel;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Leads calls of a notebook method to its latest version, so that lambdas and objects made before
 * an edit run the edited code. The JIT compiles through the table. Thread-safe.
 *
 * <p>A key is a method's name and signature. A version is the name of the class that holds it.
 */
public final class MethodTable {
  private record Key(ClassLoader loader, String method) {}

  private record Site(MutableCallSite site, String name) {}

  private static final Map<Key, String> versions = new HashMap<>();
  private static final Map<Key, Site> sites = new HashMap<>();

  private MethodTable() {}

  /** The bootstrap method of every call. */
  public static synchronized CallSite link(
      MethodHandles.Lookup caller, String name, MethodType type, String method) {
    Key key = new Key(caller.lookupClass().getClassLoader(), method);
    Site site = sites.get(key);
    if (site == null) {
      site = new Site(new MutableCallSite(find(key, name, type)), name);
      sites.put(key, site);
    }
    return site.site();
  }

  /** Makes a version current, unless a later one already is. */
  public static synchronized void define(ClassLoader loader, String method, String version) {
    Key key = new Key(loader, method);
    String current = versions.get(key);
    if (current == null || serial(current) < serial(version)) {
      versions.put(key, version);
      Site site = sites.get(key);
      if (site != null) {
        site.site().setTarget(find(key, site.name(), site.site().type()));
        MutableCallSite.syncAll(new MutableCallSite[] {site.site()});
      }
    }
  }

  public static synchronized @Nullable String version(ClassLoader loader, String method) {
    return versions.get(new Key(loader, method));
  }

  private static int serial(String version) {
    return Integer.parseInt(version.replaceAll("\\D", ""));
  }

  private static MethodHandle find(Key key, String name, MethodType type) {
    String version = versions.get(key);
    if (version == null) {
      throw TaskValues.leftBehind("method `" + name + "`");
    }
    try {
      return MethodHandles.publicLookup().findStatic(key.loader().loadClass(version), name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
