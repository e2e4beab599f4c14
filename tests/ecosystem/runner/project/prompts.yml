- hosts: one
  gather_facts: false
  vars_prompt:
    - {name: word, prompt: Word}
  vars_files: [sealed.yml]
  tasks:
    - assert: {that: [word == 'swordfish', sealed == 'opened']}
    - shell: echo $BECAME >{{ playbook_dir }}/became
      become: true
      become_user: somebody
      become_exe: "{{ playbook_dir }}/sudo"
