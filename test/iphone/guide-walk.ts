/** The owner in a guide. Without an id, in the one that the host resumes. */
export async function guideIn({ owner }, id) {
  if (id) await owner.command('guide.start', { guide: id });
  const step = (name, test = () => true) =>
    owner.topic('guide.state', ({ current }) => current?.step.id === name && test(current.step) && current.step);
  return {
    step,
    async press(name, button, fields = {}) {
      await step(name);
      await owner.command('guide.answer', { step: name, button, fields });
    },
  };
}
