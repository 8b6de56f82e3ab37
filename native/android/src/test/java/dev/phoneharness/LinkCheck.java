package dev.phoneharness;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.codehaus.mojo.animal_sniffer.Clazz;
import org.codehaus.mojo.animal_sniffer.SignatureChecker;
import org.jf.dexlib2.DexFileFactory;
import org.jf.dexlib2.dexbacked.DexBackedDexFile;
import org.jf.dexlib2.iface.reference.FieldReference;
import org.jf.dexlib2.iface.reference.MethodReference;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Resolves every class, method and field that the dex names, and everything that `Hidden` reflects on, against real
 * frameworks. Those jars have no `java.*`, so it is held to the published list for the oldest API level.
 */
public final class LinkCheck {
    private final Map<String, Clazz> javaApi;
    private final JarFile framework;

    private LinkCheck(Map<String, Clazz> javaApi, JarFile framework) {
        this.javaApi = javaApi;
        this.framework = framework;
    }

    /** The dex, the same code as class files, the list of `java.*`, then the framework jars. */
    public static void main(String[] arguments) throws Exception {
        DexBackedDexFile dex = DexFileFactory.loadDexFile(arguments[0], null);
        Map<String, Clazz> javaApi = SignatureChecker.loadClasses(new FileInputStream(arguments[2]));
        for (int i = 3; i < arguments.length; i++) {
            File jar = new File(arguments[i]);
            List<String[]> references = referencesIn(dex);
            LinkCheck check = new LinkCheck(javaApi, new JarFile(jar));
            if (check.has("android/app/UiAutomation", "connect(J)V") || check.has("java/lang/String", "isBlank()Z")) {
                throw new AssertionError("the check accepts members that do not exist");
            }
            for (String[] reference : references) {
                if (!check.has(reference[0], reference[1])) {
                    throw new AssertionError(jar.getName() + " lacks " + reference[0] + " " + reference[1]);
                }
            }
            URL[] path = {new File(arguments[1]).toURI().toURL(), jar.toURI().toURL()};
            Class<?> hidden = loaderOf(path).loadClass("dev.phoneharness.Hidden");
            Constructor<?> resolveAll = hidden.getDeclaredConstructor();
            resolveAll.setAccessible(true);
            resolveAll.newInstance();
            System.out.println(jar.getName() + ": " + references.size() + " references and all reflection resolve");
        }
    }

    /** The newest framework is compiled for a later Java than the check needs, so its classes are relabelled. */
    private static ClassLoader loaderOf(URL[] path) {
        return new URLClassLoader(path, ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                    if (in == null) throw new ClassNotFoundException(name);
                    byte[] bytes = in.readAllBytes();
                    bytes[7] = (byte) Math.min(bytes[7], Opcodes.V17);
                    return defineClass(name, bytes, 0, bytes.length);
                } catch (IOException e) {
                    throw new ClassNotFoundException(name, e);
                }
            }
        };
    }

    /** Pairs of a class and a member, which is empty for the class itself. */
    private static List<String[]> referencesIn(DexBackedDexFile dex) {
        List<String[]> all = new ArrayList<>();
        for (String type : dex.getTypeSection()) add(all, type.replace("[", ""), "");
        for (FieldReference field : dex.getFieldSection()) add(all, field.getDefiningClass(), field.getName() + "#" + field.getType());
        for (MethodReference method : dex.getMethodSection()) {
            String parameters = String.join("", method.getParameterTypes());
            add(all, method.getDefiningClass(), method.getName() + "(" + parameters + ")" + method.getReturnType());
        }
        return all;
    }

    private static void add(List<String[]> all, String type, String member) {
        if (!type.startsWith("L") || type.startsWith("Ldev/phoneharness/") || type.startsWith("Ldalvik/annotation/")) return;
        all.add(new String[] {type.substring(1, type.length() - 1), member});
    }

    private boolean has(String type, String member) throws Exception {
        List<String> parents = new ArrayList<>();
        if (type.startsWith("java/")) {
            Clazz known = javaApi.get(type);
            if (known == null) return false;
            if (member.isEmpty() || known.getSignatures().contains(member)) return true;
            parents.add(known.getSuperClass());
            parents.addAll(List.of(known.getSuperInterfaces()));
        } else {
            ZipEntry entry = framework.getEntry(type + ".class");
            if (entry == null) return false;
            ClassNode node = new ClassNode();
            try (InputStream in = framework.getInputStream(entry)) {
                new ClassReader(in).accept(node, ClassReader.SKIP_CODE);
            }
            if (member.isEmpty()) return isPublic(node.access);
            if (node.methods.stream().anyMatch(m -> isPublic(m.access) && member.equals(m.name + m.desc))) return true;
            if (node.fields.stream().anyMatch(f -> isPublic(f.access) && member.equals(f.name + "#" + f.desc))) return true;
            parents.add(node.superName);
            parents.addAll(node.interfaces);
        }
        if (member.startsWith("<init>")) return false;
        for (String parent : parents) if (parent != null && has(parent, member)) return true;
        return false;
    }

    private static boolean isPublic(int access) {
        return (access & Opcodes.ACC_PUBLIC) != 0;
    }
}
