// Stands in for macOS's frameworks. Each function has the real signature, answers from a world that the test builds,
// and logs what it was given. It also counts ownership, so that a leak or a use after release shows.
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef uintptr_t Ref;
typedef struct { double x, y; } CGPoint;
typedef struct { long location, length; } CFRange;
typedef struct { uint32_t high, low; } PSN;
enum Kind { STRING = 1, NUMBER, LIST, OBJECT, EVENT, FAILURE };
// An OBJECT's items are its keys and values in turn.
typedef struct { int kind, owned, made; long count; uint16_t text[96]; double values[4]; Ref items[64]; } Value;

// References have their top bit set, as tagged pointers do on Apple Silicon.
#define TAG ((Ref)1 << 63)
static Value table[8192];
static int used, pools;
static Ref world;
static char journal[1 << 18];

static void note(const char *format, ...) {
  va_list list;
  va_start(list, format);
  size_t at = strlen(journal);
  vsnprintf(journal + at, sizeof journal - at, format, list);
  va_end(list);
}
static Value *at(Ref ref) {
  static Value none;
  if (!(ref & TAG)) return note("FAULT not a reference\n"), &none;
  Value *value = &table[ref & ~TAG];
  if (value->made && value->owned < 1) note("FAULT used after release\n");
  return value;
}
static const char *ascii(Ref string) {
  static char text[97];
  Value *value = at(string);
  for (long i = 0; i <= value->count; i++) text[i] = i == value->count ? 0 : value->text[i] < 128 ? value->text[i] : '?';
  return text;
}
static Ref find(Ref object, const char *name) {
  char key[97];
  strcpy(key, name);
  Value *value = at(object);
  for (long i = 0; i < value->count; i += 2) if (!strcmp(ascii(value->items[i]), key)) return value->items[i + 1];
  return 0;
}
static double number(Ref object, const char *name) { Ref ref = find(object, name); return ref ? at(ref)->values[0] : 0; }
static Ref retain(Ref ref) { if (ref) at(ref)->owned++; return ref; }
static void describe(Ref ref) {
  if (!(ref & TAG)) return note(" %lu", ref);
  Value *value = at(ref);
  if (value->kind == STRING) note(" %s", ascii(ref));
  else if (value->kind == LIST) for (long i = 0; i < value->count; i++) describe(value->items[i]);
  else if (value->kind == OBJECT) { if (find(ref, "name")) describe(find(ref, "name")); }
  else note(" %g", value->values[0]);
}

Ref fake_value(int kind, double a, double b, double c, double d) {
  table[used] = (Value){.kind = kind, .values = {a, b, c, d}};
  return TAG | used++;
}
Ref fake_string(const uint16_t *text, long length) {
  Ref ref = fake_value(STRING, 0, 0, 0, 0);
  memcpy(at(ref)->text, text, 2 * (at(ref)->count = length));
  return ref;
}
void fake_add(Ref list, Ref item) { at(list)->items[at(list)->count++] = item; }
void fake_reset(void) { used = pools = journal[0] = 0; }
void fake_world(Ref root) { world = root; }
const char *fake_journal(void) { return journal; }
int fake_unreleased(void) {
  int sum = pools;
  for (int i = 0; i < used; i++) sum += table[i].owned;
  return sum;
}
static Ref made(Ref ref) { retain(ref); at(ref)->made = 1; return ref; }

void CFRelease(Ref ref) { if (--at(ref)->owned < 0) note("FAULT released without being owned\n"); }
unsigned long CFGetTypeID(Ref ref) { return at(ref)->kind; }
unsigned long CFStringGetTypeID(void) { return STRING; }
Ref CFStringCreateWithCharacters(Ref allocator, const uint16_t *text, long length) { return made(fake_string(text, length)); }
long CFStringGetLength(Ref string) { return at(string)->count; }
void CFStringGetCharacters(Ref string, CFRange range, uint16_t *out) { memcpy(out, at(string)->text + range.location, 2 * range.length); }
unsigned char CFNumberGetValue(Ref ref, long type, void *out) { return type == 6 && memcpy(out, at(ref)->values, 8); }
unsigned char CFBooleanGetValue(Ref ref) { return at(ref)->values[0]; }
long CFArrayGetCount(Ref list) { return at(list)->count; }
Ref CFArrayGetValueAtIndex(Ref list, long index) { return at(list)->items[index]; }
Ref CFDictionaryGetValue(Ref dictionary, Ref key) { return find(dictionary, ascii(key)); }
Ref CFDataCreate(Ref allocator, const uint8_t *bytes, long length) { note("data %.*s\n", (int)length, bytes); return made(fake_value(NUMBER, length, 0, 0, 0)); }
Ref CFLocaleCopyPreferredLanguages(void) { return retain(find(world, "languages")); }

Ref CGWindowListCopyWindowInfo(uint32_t options, uint32_t relativeTo) { note("windows %u %u\n", options, relativeTo); return retain(find(world, "windows")); }
bool CGPreflightScreenCaptureAccess(void) { return number(world, "screenRecording"); }
bool CGRequestScreenCaptureAccess(void) { note("request Screen Recording\n"); return false; }
Ref CGEventCreate(Ref source) { return made(fake_value(EVENT, 0, 0, 0, 0)); }
Ref CGEventCreateKeyboardEvent(Ref source, uint16_t code, bool down) { note("key %u %s", code, down ? "down" : "up"); return CGEventCreate(source); }
Ref CGEventCreateScrollWheelEvent2(Ref source, uint32_t unit, uint32_t wheels, int32_t first, int32_t second, int32_t third) {
  return made(fake_value(EVENT, unit == 0 && wheels == 2 && third == 0, first, second, 0));
}
void CGEventSetIntegerValueField(Ref event, uint32_t field, int64_t value) { at(event); note("%u=%ld ", field, value); }
void CGEventSetDoubleValueField(Ref event, uint32_t field, double value) { at(event); note("%u=%.3f ", field, value + 0.0); }
void CGEventSetFlags(Ref event, uint64_t flags) { at(event); note(" flags %lx", flags); }
void CGEventSetLocation(Ref event, CGPoint point) { at(event); note(" at %g,%g", point.x, point.y); }
CGPoint CGEventGetLocation(Ref event) { at(event); return (CGPoint){-120.5, 64.25}; }
void CGEventPost(uint32_t tap, Ref event) { at(event); note(" to tap %u\n", tap); }
void CGEventPostToPid(int32_t pid, Ref event) { at(event); note(" to pid %d\n", pid); }

unsigned char AXIsProcessTrusted(void) { return number(world, "accessibility"); }
Ref AXUIElementCreateApplication(int32_t pid) { return retain(find(world, pid == 4100 ? "app" : "systemWide")); }
Ref AXUIElementCreateSystemWide(void) { return retain(find(world, "systemWide")); }
int32_t AXUIElementSetMessagingTimeout(Ref element, float seconds) { if (seconds != 1) note("FAULT timeout\n"); return 0; }
int32_t AXUIElementCopyAttributeValue(Ref element, Ref name, Ref *out) {
  Ref value = find(element, ascii(name));
  if (!value) return -25212;
  if (at(value)->kind == FAILURE) return at(value)->values[0];
  *out = retain(value);
  return 0;
}
int32_t AXUIElementCopyElementAtPosition(Ref element, float x, float y, Ref *out) {
  note("element at %g,%g\n", x, y);
  return (*out = retain(find(element, "underPoint"))) ? 0 : -25212;
}
int32_t AXUIElementSetAttributeValue(Ref element, Ref name, Ref value) { note("set"); describe(element); describe(name); describe(value); note("\n"); return 0; }
int32_t AXUIElementPerformAction(Ref element, Ref action) { note("perform"); describe(element); describe(action); note("\n"); return 0; }
int32_t AXUIElementGetPid(Ref element, int32_t *pid) { *pid = number(element, "pid"); return 0; }
unsigned char AXValueGetValue(Ref value, uint32_t type, void *out) { return type == at(value)->values[2] && memcpy(out, at(value)->values, 16); }
int32_t GetProcessForPID(int32_t pid, PSN *out) { *out = (PSN){1, pid + 1}; return pid == 4100 ? 0 : -600; }

#ifndef WITHOUT_SKYLIGHT
int32_t SLPSPostEventRecordTo(PSN *process, uint8_t *record) {
  note("record %u:%u ", process->high, process->low);
  for (int i = 0; i < 248; i++) note("%02x", record[i]);
  note("\n");
  return number(world, "postStatus");
}
#endif
int32_t SLEventGetEventRecord(Ref event, uint8_t *record, size_t size) {
  Value *value = at(event);
  uint32_t length = size + number(world, "recordGrowth");
  int32_t deltas[] = {value->values[1], value->values[2]};
  memcpy(record + 4, &length, 4);
  record[8] = value->values[0] ? 22 : 0;
  memcpy(record + 0x88, deltas, 8);
  return 0;
}

Ref IOServiceMatching(const char *name) { return made(fake_value(NUMBER, !strcmp(name, "IOHIDEventService"), 0, 0, 0)); }
uint32_t IOServiceGetMatchingService(uint32_t port, Ref matching) {
  bool found = at(matching)->values[0];
  CFRelease(matching);
  return found ? made(fake_value(NUMBER, 0, 0, 0, 0)) & ~TAG : 0;
}
int32_t IORegistryEntryGetRegistryEntryID(uint32_t entry, uint64_t *out) { at(TAG | entry); *out = 0x100000abc; return 0; }
int32_t IOObjectRelease(uint32_t entry) { CFRelease(TAG | entry); return 0; }

Ref objc_getClass(const char *name) { return find(world, name); }
const char *sel_registerName(const char *name) { static char selector[96]; return strcpy(selector, name); }
Ref objc_autoreleasePoolPush(void) { return ++pools; }
void objc_autoreleasePoolPop(Ref pool) { if (pool != (Ref)pools--) note("FAULT pools out of order\n"); }
Ref objc_msgSend(Ref self, const char *selector, Ref first, Ref second) {
  if (!self) return 0;
  if (!pools) note("FAULT no autorelease pool\n");
  if (!strcmp(selector, "array")) return fake_value(LIST, 0, 0, 0, 0);
  if (!strcmp(selector, "addObject:")) return fake_add(self, first), 0;
  if (!strcmp(selector, "numberWithBool:")) return fake_value(NUMBER, first, 0, 0, 0);
  if (!strcmp(selector, "valueForKey:")) return find(self, ascii(first));
  if (!strcmp(selector, "getValue:size:")) return memcpy((void *)first, at(self)->values, second), 0;
  note("%s", selector);
  if (strchr(selector, ':')) describe(first);
  if (strchr(selector, ':') != strrchr(selector, ':')) describe(second);
  note("\n");
  if (!strncmp(selector, "init", 4)) return self;
  Ref result = find(self, selector);
  if (!strcmp(selector, "new") || !strcmp(selector, "alloc")) return retain(result);
  // A narrow result leaves rubbish in the rest of its register.
  return result && at(result)->kind == NUMBER ? 0xdeadbeef00000000 | (uint32_t)(int32_t)at(result)->values[0] : result;
}

uint64_t mach_absolute_time(void) { return 9007199254740993; }
int32_t responsibility_get_pid_responsible_for_pid(int32_t pid) { return pid > 0 ? 321 : -1; }
