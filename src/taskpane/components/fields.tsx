import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";

interface FieldProps {
  label: string;
  hint?: string;
  error?: string;
}

interface ControlProps {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

/** A label, a hint and an error, tied to the control that `children` draws. */
export function Field({
  label,
  hint,
  error,
  children,
}: FieldProps & { children(control: ControlProps): ComponentChildren }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": `${id}-note`, "aria-invalid": Boolean(error) })}
      <small id={`${id}-note`} class={error ? "problem" : "muted"}>
        {error ?? hint}
      </small>
    </div>
  );
}

interface TextProps extends FieldProps {
  value: string;
  placeholder?: string;
  /** Still a text box: a number input would hide what was typed wrongly, and round what was typed well. */
  numeric?: boolean;
  onInput(value: string): void;
}

export function TextField({ value, placeholder, numeric, onInput, ...field }: TextProps): VNode {
  return (
    <Field {...field}>
      {(control) => (
        <input
          {...control}
          type="text"
          autocomplete="off"
          inputMode={numeric ? "decimal" : "text"}
          value={value}
          placeholder={placeholder}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface SelectProps<Value extends string> extends FieldProps {
  value: Value;
  choices: (readonly [value: Value, label: string])[];
  onChange(value: Value): void;
}

export function SelectField<Value extends string>({
  value,
  choices,
  onChange,
  ...field
}: SelectProps<Value>): VNode {
  return (
    <Field {...field}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
          {choices.map(([choice, label]) => (
            <option key={choice} value={choice}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface CheckProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function CheckField({ label, checked, onChange }: CheckProps): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
